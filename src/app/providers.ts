import type { ModelProvider, Provider } from '../ports/provider.js';
import { caldav } from '../providers/caldav/caldav.js';
import { claude } from '../providers/claude/claude.js';
import { google } from '../providers/google/google.js';
import { imap } from '../providers/imap/imap.js';
import { localModel } from '../providers/local-model/local-model.js';
import { microsoft } from '../providers/microsoft/microsoft.js';
import { simplefin } from '../providers/simplefin/simplefin.js';

export const PROVIDERS: readonly Provider[] = [google, microsoft, imap, caldav, simplefin];

/** The first that the settings choose is used. */
export const MODEL_PROVIDERS: readonly ModelProvider[] = [localModel, claude];
