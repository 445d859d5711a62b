import type { ComponentChildren, VNode } from 'preact';
import type { Card } from '../../../ports/card.js';
import { ASSETS } from '../assets.js';
import { LOGOUT_PATH, SECTIONS, type Section } from '../paths.js';
import { Blocks } from './card.js';
import { Icon } from './icon.js';
import { PostForm } from './press.js';

interface Content {
  title: string;
  body: ComponentChildren;
}

interface FrameProps extends Content {
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  section?: Section;
  /** How many decisions are open. */
  waiting: number;
  /** What came of the button that led here. */
  outcome: Card | null;
  signedInAs: string;
}

function Document({ title, body }: Content): VNode {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>{`${title} · Renewals`}</title>
        <link rel="icon" href={ASSETS.icon.path} />
        <link rel="stylesheet" href={ASSETS.style.path} />
        <script type="module" src={ASSETS.script.path} />
      </head>
      <body>{body}</body>
    </html>
  );
}

function Brand(): VNode {
  return (
    <a class="brand" href="/">
      <Icon name="mark" />
      Renewals
    </a>
  );
}

function isSection(path: string): path is Section {
  return path in SECTIONS;
}

function Menu({ section, waiting }: Pick<FrameProps, 'section' | 'waiting'>): VNode {
  return (
    <nav aria-label="Sections">
      {Object.keys(SECTIONS)
        .filter(isSection)
        .map((path) => (
          <a href={path} aria-current={path === section ? 'page' : undefined}>
            <Icon name={path} />
            {SECTIONS[path]}
            {path === '/' && waiting > 0 && (
              <span class="count">
                {waiting}
                <span class="unseen"> open</span>
              </span>
            )}
          </a>
        ))}
    </nav>
  );
}

export function Frame({ title, lead, actions, body, section, waiting, outcome, signedInAs }: FrameProps): VNode {
  const page = (
    <div class="frame">
      <header class="side">
        <a class="skip" href="#content">
          Skip to the content
        </a>
        <Brand />
        <Menu section={section} waiting={waiting} />
        <PostForm action={LOGOUT_PATH} class="account">
          <span>{signedInAs}</span>
          <button class="link">Sign out</button>
        </PostForm>
      </header>
      <main id="content">
        {outcome && (
          <div class="outcome" role="status">
            <strong>{outcome.title}</strong>
            <Blocks card={outcome} />
          </div>
        )}
        <div class="title">
          <div>
            <h1>{title}</h1>
            {lead && <p class="lead">{lead}</p>}
          </div>
          {actions && <div class="buttons">{actions}</div>}
        </div>
        {body}
      </main>
    </div>
  );
  return <Document title={title} body={page} />;
}

export function BareFrame({ title, body }: Content): VNode {
  const page = (
    <main class="bare">
      <Brand />
      <div class="card">
        <h1>{title}</h1>
        {body}
      </div>
    </main>
  );
  return <Document title={title} body={page} />;
}
