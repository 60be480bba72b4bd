// The one way out for a batch's answer. The kernel's memory cannot grow, so each array of a result leaves as a *stream*,
// a buffer at a time.

import { OUTBOX_WORDS } from '../base/limits';
import { Words, copyVectors } from '../base/pointer';
import { Stream } from '../protocol';

/** The bindings append a stream's buffer to its array. They throw if the answer has grown too large, which ends the call. */
@external('env', 'deliver')
declare function deliver(stream: Stream, count: i32): void;

const HEADER_BYTES = 64;
/** With space for two vectors to be stored at the end. */
const BUFFER_BYTES = HEADER_BYTES + (OUTBOX_WORDS + 16) * 4;
export const OUTBOX_BYTES = Stream.End * BUFFER_BYTES;

@unmanaged
export class StreamBuffer {
  stream: Stream;
  count: i32;

  @inline get words(): Words {
    return changetype<Words>(changetype<usize>(this) + HEADER_BYTES);
  }

  /** Where the next word goes. */
  @inline get end(): Words {
    return this.words.from(this.count);
  }

  @inline get space(): i32 {
    return OUTBOX_WORDS - this.count;
  }

  flush(): void {
    if (this.count) deliver(this.stream, this.count);
    this.count = 0;
  }

  /** Makes room for `count` words in one piece, and returns where they go. */
  @inline reserve(count: i32): Words {
    if (count > this.space) this.flush();
    return this.end;
  }

  /** Accounts for words just written. */
  @inline advance(count: i32): void {
    if ((this.count += count) == OUTBOX_WORDS) this.flush();
  }

  @inline postOne(word: i32): void {
    this.end[0] = word;
    this.advance(1);
  }

  post(from: Words, count: i32): void {
    for (let done = 0, length = 0; done < count; done += length) {
      copyVectors(this.end, from.from(done), (length = min(count - done, this.space)));
      this.advance(length);
    }
  }
}

// prettier-ignore
@unmanaged
export class Outbox {
  @inline of(stream: Stream): StreamBuffer { return changetype<StreamBuffer>(changetype<usize>(this) + stream * BUFFER_BYTES); }
  @inline get ids(): StreamBuffer { return this.of(Stream.Ids); }
  @inline get distances(): StreamBuffer { return this.of(Stream.Distances); }
  @inline get lengths(): StreamBuffer { return this.of(Stream.Lengths); }
  @inline get normals(): StreamBuffer { return this.of(Stream.Normals); }

  /** Drops whatever a call that ended in an error has left. */
  open(): void {
    for (let stream = 0; stream < Stream.End; stream++) {
      this.of(stream).stream = stream;
      this.of(stream).count = 0;
    }
  }

  flush(): void {
    for (let stream = 0; stream < Stream.End; stream++) this.of(stream).flush();
  }
}
