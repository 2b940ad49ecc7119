/** Reads the text of a file that is attached to a message. */

import { unescape } from "node:querystring";

/** Stands for a file that cannot be read here, such as a PDF. The model has read it all the same. */
const UNREAD = "an attached file";
const BINARY = ["%PDF", "PK\x03\x04"];

/** Undefined for a picture or a recording. */
export function fileText(part: object): string | undefined {
  const { data, url, mediaType, mimeType } = part as Record<string, unknown>;
  if (/^(image|audio|video)(\/|$)/.test(String(mediaType ?? mimeType))) return undefined;
  const bytes = bytesOf(data ?? url);
  if (!bytes || BINARY.some((start) => bytes.toString("latin1", 0, 4) === start)) return UNREAD;
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
}

function bytesOf(data: unknown): Buffer | undefined {
  if (data instanceof Uint8Array) return Buffer.from(data);
  if (data instanceof ArrayBuffer) return Buffer.from(data);
  if (data instanceof URL) return bytesOf(data.href);
  if (typeof data === "object" && data !== null) {
    // The AI SDK also takes `{type, data}`, `{type, url}` and `{type, text}`.
    const tagged = data as { data?: unknown; url?: unknown; text?: string };
    return tagged.text === undefined
      ? bytesOf(tagged.data ?? tagged.url)
      : Buffer.from(tagged.text);
  }
  if (typeof data !== "string") return undefined;
  const header = /^data:[^,]*,/.exec(data)?.[0];
  if (header === undefined) return data.includes(":") ? undefined : Buffer.from(data, "base64");
  const body = data.slice(header.length);
  return header.endsWith(";base64,") ? Buffer.from(body, "base64") : Buffer.from(unescape(body));
}
