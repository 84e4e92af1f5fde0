// Shapes that the background's modules share.

type Sender = chrome.runtime.MessageSender;
type Handlers = Record<string, (message: any, sender: Sender) => unknown>;

/** A companion that has just proved who it is. */
interface Link {
  computer: string;
  /** A path under /api/v1. With a body it is a POST. Throws unless the answer is a success. */
  call(path: string, body?: object): Promise<any>;
}

type Standing = "connected" | "unpaired" | "offline" | "unrecognised";

interface Waiting<Item> {
  seq: number;
  item: Item;
}

/** Feedback in the outbox, with the rule that stands in for the companion's answer. */
interface PendingFeedback {
  display: string;
  event: Feedback & { time: string };
  rule?: Rule;
}
