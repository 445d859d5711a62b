import type { ComponentChildren, VNode } from 'preact';

/** Charts are drawn in percentages, so that they fit any width while their text keeps its size. */
export function percent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

export interface Scale {
  ticks: number[];
  /** How far down the chart a value lies, from 0 to 1. */
  depthOf(value: number): number;
}

/** From zero to a round figure at or above `most`. `finest` is the smallest step that means anything. */
export function scaleTo(most: number, finest: number = 1): Scale {
  const rough = Math.max(most / 4, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const steps = Math.max(1, Math.ceil(most / step));
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => index * step),
    depthOf: (value) => 1 - Math.max(0, value) / (steps * step),
  };
}

const AXIS_FIGURE = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

interface PlotProps {
  /** What the chart shows, for whoever cannot see it. */
  description: string;
  scale: Scale;
  /** The scale counts minor units, and its labels show this many of them as one. */
  unit?: number;
  labels: { at: number; text: string }[];
  /** A narrow chart then shows every other label. */
  isCrowded?: boolean;
  children: ComponentChildren;
}

export function Plot({ description, scale, unit = 1, labels, isCrowded, children }: PlotProps): VNode {
  return (
    <div class="plot">
      <svg role="img" aria-label={description}>
        {scale.ticks.map((tick) => {
          const y = percent(scale.depthOf(tick));
          return (
            <>
              <line class="grid" x1="0" x2="100%" y1={y} y2={y} />
              <text x="-8" y={y} dy="4" text-anchor="end">
                {AXIS_FIGURE.format(tick / unit)}
              </text>
            </>
          );
        })}
        {labels.map(({ at, text }, index) => (
          <text
            class={isCrowded && (labels.length - index) % 2 === 0 ? 'roomy-only' : undefined}
            x={percent(at)}
            y="100%"
            dy="20"
            text-anchor={at === 0 ? 'start' : at === 1 ? 'end' : 'middle'}
          >
            {text}
          </text>
        ))}
        {children}
      </svg>
    </div>
  );
}

/** `series` is the class that colours the marks which the words explain. */
export function Legend({ entries }: { entries: { series: 'main' | 'second'; text: string }[] }): VNode {
  return (
    <p class="legend note">
      {entries.map(({ series, text }) => (
        <span class={series}>{text}</span>
      ))}
    </p>
  );
}
