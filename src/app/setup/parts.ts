import type { SetupPart } from '../../platform/setup/part.js';
import { MODEL_PROVIDERS, PROVIDERS } from '../providers.js';
import { addressPart } from './address-step.js';
import { slackPart } from './slack-step.js';
import { teamsPart } from './teams-step.js';

export const SETUP_PARTS: readonly SetupPart[] = [
  addressPart,
  slackPart,
  teamsPart,
  ...[...PROVIDERS, ...MODEL_PROVIDERS].flatMap(({ setUp }) => setUp ?? []),
];
