// Recording how pages are used. Nothing in these shapes may carry text from a page.

/** Where something happened. Both are made of fixed words and counts. */
interface TraceSpot {
  /** Such as "navigation 2/link 5". */
  object?: string;
  /** The page's region, such as "navigation". */
  panel?: string;
}

interface TraceStep extends TraceSpot {
  /** Milliseconds since 1970. */
  time: number;
  action: string;
}

/** The key `recording` of `storage.local`. */
interface RecordingSettings {
  on: boolean;
  paused: boolean;
  keepDays: number;
  excluded: string[];
  /** Confines recording to these sites. */
  study: { participant: string; sites: string[] } | null;
  /** The study's task that has started and not ended. */
  task: string | null;
  tasksEnded: number;
}

interface ReadfitScope {
  traceControls: {
    roleOf(element: Element): string | undefined;
    /** The elements that an event passed through, from its target outwards. */
    pathOf(event: Event): Element[];
    /** `path` runs outwards from the element to name. */
    locate(path: Element[], role: string): TraceSpot;
  };
  /** Whether nothing at all may be recorded of what happens in this element. */
  isSecretField(element: Element): boolean;
}
