// The players' window: what they have seen, and where they are.

import { capitalised, type Child, fold, h, part, refill } from "./dom";
import type { Member, Part } from "./engine/shapes";
import type { Pair } from "./pair";
import { type Picture, Stage } from "./stage/stage";
import { type Bulletin, channel, HELLO, NO_CLIMB } from "./play/bulletin";
import { aloud, brief, gearNotes, hour, logList, standing } from "./play/status";

const LAST_LINES = 8;

const stage = new Stage(part("pane"));
const line = channel(location.hash.slice(1));
const waiting = [...part("account").childNodes];
const title = document.title;
let printing: number | undefined;
let queue = Promise.resolve();

async function picture({ picture: file, size }: Bulletin): Promise<Picture> {
  const image = await createImageBitmap(file);
  const paint = (part: Part, pixels: Pair) => {
    const context = new OffscreenCanvas(...pixels).getContext("2d");
    if (!context) throw new Error("this browser cannot draw");
    context.imageSmoothingQuality = "high";
    context.scale(pixels[0] / part[2], pixels[1] / part[3]);
    context.drawImage(image, -part[0], -part[1], ...size);
    return Promise.resolve(context.getImageData(0, 0, ...pixels));
  };
  return { size, paint };
}

function account({ status, exits, places, lines }: Bulletin["climb"]): Child[] {
  const { place, health_noun, ropes, pitons, provisions } = status;
  const member = (member: Member) =>
    h("div", {}, standing(member, health_noun), h("p.stats", {}, capitalised(member.vitals)));
  const ways = exits.map(({ pitch, direction, look }) =>
    h("li", {}, h("span.label", {}, pitch), " ", h("b", {}, `${capitalised(direction)}. `), look),
  );
  const earlier = places.filter(({ id, text }) => text && id !== place.id);
  return [
    h("div.clock", {}, hour(status)),
    status.verdict && h("div.ending", {}, h("h2", {}, status.verdict)),
    h("h2", {}, capitalised(place.name)),
    aloud(place.text),
    h("ul.sighted", {}, ...ways),
    h("div.grid", {}, ...status.climbers.map(member)),
    h("p", {}, `Ropes ${ropes} · Pitons ${pitons} · Provisions ${provisions}`),
    gearNotes(status),
    lines.length > 0 && h("div.news", {}, logList(brief(lines).slice(-LAST_LINES))),
    earlier.length > 0 &&
      fold("Places so far", ...earlier.flatMap(({ name, text }) => [h("h3", {}, capitalised(name)), aloud(text)])),
    lines.length > LAST_LINES && fold("The story so far", logList(lines)),
  ];
}

async function show(bulletin: Bulletin): Promise<void> {
  // The same cliff by another light stays where they have put it.
  const isSameCliff = printing !== undefined && document.title === bulletin.name;
  if (bulletin.printing !== printing) await stage.show(await picture(bulletin), isSameCliff);
  printing = bulletin.printing;
  const { trail, at } = bulletin.climb.marks;
  document.title = part("pane").ariaLabel = bulletin.name;
  part("pane").style.visibility = "";
  stage.mark(trail);
  stage.pin(at);
  stage.reveal(at);
  refill(part("account"), ...account(bulletin.climb));
}

function clear(): void {
  document.title = part("pane").ariaLabel = title;
  part("pane").style.visibility = "hidden";
  stage.mark("");
  stage.pin(undefined);
  refill(part("account"), ...waiting);
}

line.onmessage = ({ data }: MessageEvent<Bulletin | typeof HELLO | typeof NO_CLIMB>) => {
  if (data === HELLO) line.postMessage(HELLO);
  else queue = queue.then(() => (data === NO_CLIMB ? clear() : show(data))).catch(console.error);
};
line.postMessage(HELLO);
