#!/usr/bin/env node
import { program } from './app/program.js';
import { runCli } from './surfaces/cli/run-cli.js';

// A reader that has seen enough, such as `head`, is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await runCli(program, process.argv.slice(2));
