// Made by src/seats/typescript.rs. Do not edit.

type Answer = { "pick": [number, string] } | { "several": Array<[number, string]> } | { "typed": string } | "skip";

type Application = {
/**
 * A television has no character.
 */
who: string | null, };

type Block = { "kind": "heading", text: string, } | { "kind": "prose", text: string, } | { "kind": "code", text: string, } | { "kind": "table", rows: Array<Array<string>>, headed: boolean, };

type Chance = { label: string, chance: string, };

type Die = { sides: number, label: string, face: number | null, state: string, };

type Envelope = {
/**
 * To take an offer, the id that the seat was last given. For anything else the phone picks
 * one, and sends it again until it has a reply.
 */
id: number, request: SeatRequest, };

type Group = "call" | "aside" | "die" | "throw" | "help" | "loan" | "anytime";

type Hand = { sheet: Sheet, offers: Array<Offer>, pool: Pool | null,
/**
 * The open roll waits for dice that this character may roll.
 */
wanted: boolean, };

type Handout = { id: string, title: string, picture: string | null, blocks: Array<Block>, };

type Joined = { token: string, };

type Lobby = { table: string, title: string, characters: Array<Playable>, };

type LogLine = { text: string, tone: string, };

type Note = { mine: boolean, title: string | null, text: string, picture: string | null, };

type Offer = { id: string, group: Group, label: string, detail: string,
/**
 * The heading that a die or a loan is under.
 */
section: string,
/**
 * For a die: whether it is picked up, and the words of the line that it is folded behind.
 */
ticked: boolean, fold: string | null, };

type Outcome = { "done": string } | { "unsaved": string } | { "refused": string } | { "question": Question };

type Playable = { id: string, name: string, };

type Pool = { summary: string, ready: boolean, odds: Array<Chance> | null, };

type Purse = { label: string, sign: string | null, amount: number, extras: Array<string>, };

type Question = { label: string,
/**
 * Each with its place, its label and its detail.
 */
choices: Array<[number, string, string]>, many: boolean,
/**
 * What typing starts from, if anything may be typed.
 */
typing: string | null, skip: string | null,
/**
 * The name and the sides of each die whose face is wanted.
 */
dice: Array<[string, number]>, };

type Reply = {
/**
 * For the next offer that the seat takes.
 */
id: number, } & ({ "done": string } | { "unsaved": string } | { "refused": string } | { "question": Question });

type Roll = {
/**
 * Tells it from the roll before.
 */
number: number,
/**
 * All its dice are down.
 */
done: boolean, caption: string, sides: Array<Side>, verdict: string, mood: string, notes: Array<string>, odds: Array<Chance>, calls: Array<string>, };

type Seat = { hands: Array<Hand>, notes: Array<Note>, };

type SeatRequest = { "take": Taking } | { "note": { text: string, } } | "pause" | "forward" | "rewind";

type Shape = "dice" | "harms" | "assets" | "prose" | "list";

type Sheet = { id: string, name: string, condition: string | null,
/**
 * Dead or retired.
 */
gone: boolean, turn: string | null, purse: Purse | null, sections: Array<SheetSection>, };

type SheetLine = { name: string | null, die: number | null, figure: string | null, detail: string, spent: boolean, };

type SheetSection = { title: string, shape: Shape, lines: Array<SheetLine>, };

type Side = { who: string | null, name: string, verb: string, total: number | null, called: string | null, dice: Array<Die>, };

type Snapshot = { code: number, } | { id: number,
/**
 * A television has none.
 */
seat: Seat | null,
/**
 * It is the same for every seat, and so is written once.
 */
table: TableView, };

type TableView = { headings: Array<string>, scene: string | null, aloud: string | null,
/**
 * The live scene's.
 */
picture: string | null,
/**
 * The one that is on the players' screen.
 */
handout: Handout | null,
/**
 * The id and the title of each other, which a phone fetches if it is opened.
 */
handouts: Array<[string, string]>, paused: boolean,
/**
 * Someone has asked to rewind.
 */
rewind: boolean, skipped: string | null,
/**
 * The name of whoever has the turn.
 */
acting: string | null, outOfBounds: Array<string>, offScreen: Array<string>, facts: Array<Topic>, roll: Roll | null, log: Array<LogLine>, sheets: Array<Sheet>, };

type Taking = { who: string, offer: string, answers: Array<Answer>, };

type TextStyle = "Plain" | "Faint" | "Strong" | "Accent" | "Bad";

type Topic = { label: string, items: Array<Array<[string, TextStyle]>>, };
