// What the server sends and takes: see pages.rs and request.rs in src/seats.

interface Lobby {
  table: string;
  title: string;
  characters: { id: string; name: string }[];
}

/** A phone that waits to be let in has only its code. */
type Snapshot = { code: number } | Seated;

interface Seated {
  id: number;
  /** A television has none. */
  seat: Seat | null;
  table: Table;
}

interface Seat {
  hands: Hand[];
  notes: { mine: boolean; title: string | null; text: string }[];
}

interface Hand {
  sheet: Sheet;
  offers: Offer[];
  pool: { summary: string; ready: boolean; odds: Chance[] | null } | null;
}

interface Offer {
  id: string;
  group: "call" | "aside" | "die" | "throw" | "help" | "anytime";
  label: string;
  detail: string;
  section: string;
  ticked: boolean;
}

interface Table {
  headings: string[];
  aloud: string | null;
  /** One may be up on the players' screen. */
  handouts: Handout[];
  paused: boolean;
  skipped: string | null;
  outOfBounds: string[];
  offScreen: string[];
  facts: { label: string; items: [text: string, style: string][][] }[];
  roll: Roll | null;
  log: { text: string; tone: string }[];
  sheets: Sheet[];
}

interface Handout {
  title: string;
  text: string;
  up: boolean;
}

interface Sheet {
  id: string;
  name: string;
  condition: string | null;
  turn: string | null;
  purse: { label: string; sign: string | null; amount: number; extras: string[] } | null;
  sections: SheetSection[];
}

interface SheetSection {
  title: string;
  shape: "dice" | "harms" | "boons" | "prose" | "list";
  lines: { name: string | null; die: number | null; figure: string | null; detail: string; spent: boolean }[];
}

interface Roll {
  caption: string;
  sides: { name: string; verb: string; total: number | null; called: string | null; dice: Die[] }[];
  verdict: string;
  mood: "Good" | "Neutral" | "Bad";
  notes: string[];
  odds: Chance[];
  calls: string[];
}

interface Die {
  sides: number;
  label: string;
  face: number | null;
  state: "unrolled" | "counts" | "spare" | "jinx";
}

interface Chance {
  label: string;
  chance: string;
}

type Picked = [place: number, label: string];
type Answer = { pick: Picked } | { several: Picked[] } | { typed: string } | "skip";

interface Taking {
  who: string;
  offer: string;
  answers: Answer[];
}

type Wish = { take: Taking } | { note: { who: string; text: string } } | "pause" | "forward" | "rewind";

interface Reply {
  id?: number;
  done?: string;
  refused?: string;
  question?: Question;
}

interface Question {
  label: string;
  choices: [place: number, label: string, detail: string][];
  many: boolean;
  typing: string | null;
  skip: string | null;
  dice: [label: string, sides: number][];
}

/** What can go inside an element. Anything false or empty is left out. */
type Content = Node | string | number | false | null | undefined | Content[];
