import { changedSettings } from '../../src/app/open-services.js';
import { SETUP_PARTS } from '../../src/app/setup/parts.js';
import type { Services } from '../../src/ledger/services.js';
import type { ChatConnection } from '../../src/surfaces/chat-surface.js';
import { webRoutes } from '../../src/surfaces/web/routes.js';

/** The page with no running work behind it. */
export function pageRoutes(services: Services, chats: ChatConnection[] = []) {
  const followSettings = async () => void Object.assign(services, await changedSettings(services));
  return webRoutes(services, { chats, parts: SETUP_PARTS, followSettings });
}
