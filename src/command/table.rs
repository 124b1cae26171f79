//! The one table of commands. The parser, the prompt's completion, the menus' forms, help and the reference page
//! all come from it, so a new command is a row here and a rule.

use super::{ParseResult, Request, act, common, firefly as ff, parser::Parser, sheets, xx24 as xx};
use crate::rules::{Action, Boundary, Presence, Role, RuleSet, Status, firefly, xx24};
use Group::*;

pub struct Command {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// What follows the verb, as a [`super::Form`].
    pub form: &'static str,
    pub help: &'static str,
    pub group: Group,
    /// `None` for both games.
    pub game: Option<RuleSet>,
    pub secrecy: Secrecy,
    pub(super) parse: fn(&mut Parser<'_>) -> ParseResult<Request>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Rolling,
    Correcting,
    Standing,
    Turns,
    Characters,
    Sheets,
    Story,
    Tools,
    Secrets,
    Safety,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    Never,
    /// It may follow `secret`.
    Optional,
    /// It is about secrets, so shared mode refuses it.
    Always,
}

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    row(Rolling, "set", "[{side}: ]{pool}[ = {faces}]", "set the stakes", |l| ff::roll(l, firefly::Action::Set)).firefly(),
    row(Rolling, "raise", "[{side}: ]{pool}[ = {faces}]", "raise the stakes", |l| ff::roll(l, firefly::Action::Raise)).firefly(),
    row(Rolling, "high", "[{side}]", "make the open roll high stakes, for one side or both",
        |l| act(firefly::Action::High(l.optional(Parser::side)?))).firefly(),
    row(Rolling, "low", "", "make the open roll high stakes for nobody", |_| act(firefly::Action::Low)).firefly(),
    row(Rolling, "keep", "{roller}[ = {faces:face}]", "spend a point to keep one more die", ff::keep).firefly(),
    row(Rolling, "hero", "{roller}: {hero:die}[ = {faces:face}]", "spend a point to roll a hero die", ff::hero).firefly(),
    row(Rolling, "jinx", "{who}: {harm:complication}", "buy a crew member's jinxes for a complication",
        |l| act(firefly::Action::Jinx { bearer: l.who()?, complication: l.unrated_name()? })).firefly(),
    row(Rolling, "opportunity", "{pc}: {Complications:complication}", "buy one of the GM's 1s, to step a complication back",
        ff::opportunity).firefly().aliases(&["opp"]),
    row(Rolling, "stay", "{who}: {harm:complication}", "stay in after losing at high stakes",
        |l| act(firefly::Action::Stay { bearer: l.who()?, complication: l.unrated_name()? })).firefly(),
    row(Rolling, "fall", "{who}", "pick the extra or ship that is Taken Out if its side is",
        |l| act(firefly::Action::Fall(l.who()?))).firefly(),
    row(Rolling, "recover", "{who}: {Complications:complication}[, {difficulty}][, {again|}][ = {faces}]",
        "set the stakes for a recovery", ff::recover).firefly(),
    row(Rolling, "trigger", "{who}: {trigger}[, {reroll:die}][, {ease:complication}][ = {refaces:faces}]",
        "use a trigger", ff::trigger).firefly(),
    row(Rolling, "warn", "{pc}[: {terms:items}]", "announce a risk without rolling it",
        |l| act(xx24::Action::Warn(xx::attempt(l)?))).xx24(),
    row(Rolling, "go", "[= {faces}]", "roll the announced risk", |l| act(xx24::Action::Go(l.faces()?))).xx24(),
    row(Rolling, "withdraw", "", "back out of the announced risk", |_| act(xx24::Action::Withdraw)).xx24(),
    row(Rolling, "risk", "{pc}[: {terms:items}][ = {faces}]", "announce a risk and roll it", xx::risk).xx24(),
    row(Rolling, "break", "{who}: {unbroken:item}", "break an item as a defence, or an opponent's defence on a success",
        |l| xx::on_item(l, xx24::Action::Break)).xx24(),
    row(Rolling, "suffer", "{pc}[: {name:hindrance}]", "take the consequence, or a hindrance in its place",
        |l| act(xx24::Action::Suffer(l.who()?, l.optional(Parser::name)?))).xx24(),
    row(Rolling, "spare", "{pc}", "spare someone the consequence", |l| act(xx24::Action::Spare(l.who()?))).xx24(),
    row(Rolling, "settle", "", "close the open roll and apply its results", |_| act(Action::Settle)),

    row(Correcting, "amend", "{roller}: {pool}[ = {faces}]", "add a forgotten die to the open roll", ff::amend).firefly(),
    row(Correcting, "drop", "{roller}: {place:die}", "drop a die from the open roll", ff::drop_die).firefly(),
    row(Correcting, "retype", "{roller}[: {place:die}][ = {faces}]", "give new faces for one die or all, or roll them again",
        ff::retype).firefly(),
    row(Correcting, "highest", "{roller}: {die}", "say which die rolled highest in a called total",
        |l| act(firefly::Action::Highest(l.side()?, l.die()?))).firefly(),
    row(Correcting, "amend", "{terms:help}[ = {faces}]", "add forgotten help to the open roll", xx::amend).xx24(),
    row(Correcting, "drop", "{place:die}", "drop a helping die from the open roll",
        |l| act(xx24::Action::DropDie(xx::place(l)?))).xx24(),
    row(Correcting, "retype", "[{place:die}][ = {faces}]", "give new faces for one die or all, or roll them again", xx::retype).xx24(),

    row(Standing, "pp", "{purse:who}: {amount}", "give, take or set plot points",
        |l| act(firefly::Action::Points(l.side()?, l.amount()?))).firefly().aliases(&["points"]),
    row(Standing, "complication", "{who}: {harm:name}[ {size:die}]", "give a complication, or make one worse",
        ff::complication).firefly().aliases(&["comp"]),
    row(Standing, "step", "{who}: {rated:name} {up|back}", "step a complication, asset or trait", ff::step).firefly(),
    row(Standing, "asset", "{who}: {name}", "spend a point on a d6 asset for the scene",
        |l| act(firefly::Action::Asset { who: l.who()?, name: l.unrated_name()? })).firefly(),
    row(Standing, "extend", "{who}: {Assets:name}", "spend a point to make an asset last the episode", ff::extend).firefly(),
    row(Standing, "grant", "{who}: {die}", "give a hero die", |l| act(firefly::Action::GrantHero(l.who()?, l.die()?))).firefly(),
    row(Standing, "trait", "{name} {die}", "add a scene trait, or change its die", ff::scene_trait).firefly().may_be_secret(),
    row(Standing, "callback", "{pc}: {Episode guide:episode}", "call back to an earlier episode, for a point", ff::callback).firefly(),
    row(Standing, "hindrance", "{who}: {name}[ ({momentary|})]", "give a hindrance", xx::hindrance).xx24(),
    row(Standing, "heal", "{who}: {Hindrances:name}", "end a hindrance", xx::heal).xx24(),
    row(Standing, "credits", "{who}: {amount}", "give, take or set credits", |l| act(xx24::Action::Credits(l.who()?, l.amount()?))).xx24(),
    row(Standing, "buy", "{pc}: {gear:name}[ ({tags})]", "buy an item", xx::buy).xx24(),
    row(Standing, "give", "{who}: {gift:item or credits} to {other:who}", "hand over an item or credits", xx::give).xx24(),
    row(Standing, "repair", "{who}: {damaged:item}[, cost {number:credits}]", "repair an item or a defence", xx::repair).xx24(),
    row(Standing, "wreck", "{who}: {unbroken:item}", "break an item or a defence outright", |l| xx::on_item(l, xx24::Action::Wreck)).xx24(),
    row(Standing, "supply", "{who}: {supply:item}[ = {faces:face}]", "roll luck for a limited supply", xx::supply).xx24(),
    row(Standing, "restock", "{who}: {supply:item}", "refill a limited supply", |l| xx::on_item(l, xx24::Action::Restock)).xx24(),
    row(Standing, "goal", "[{line:text}]", "write down the team's goal, or clear it",
        |l| act(xx24::Action::Goal(l.optional(Parser::text)?))).xx24(),
    row(Standing, "advance", "[= {pay:faces}]", "the team reached its goal: a skill increase each",
        |l| act(xx24::Action::Advance(l.faces()?))).xx24(),
    row(Standing, "advances", "{pc}: {amount}", "give, take or set skill increases",
        |l| act(xx24::Action::Advances(l.who()?, l.amount()?))).xx24(),

    row(Turns, "fight", "[{npc*:who}]", "start a fight with these GM characters; `fight end` ends it", ff::fight).firefly(),
    row(Turns, "turn", "{next:who}", "pass the turn", |l| act(firefly::Action::Turn(l.who()?))).firefly(),
    row(Turns, "join", "{npc*:who}", "bring GM characters into the turn order", ff::join).firefly(),
    row(Turns, "leave", "{npc:who}", "take a GM character out of the turn order", |l| act(firefly::Action::Leave(l.who()?))).firefly(),

    row(Characters, "pc", "{name}", "add a player's character", |l| common::add_character(l, Role::Player)),
    row(Characters, "recruit", "{name}: {specialty}, {origin}[, {extras*:choices}]", "make a character from a specialty and an origin",
        xx::recruit).xx24(),
    row(Characters, "rollup", "[{player}]", "make a random, legal character for a player", |l| act(Action::RollUp(l.optional(Parser::name)?))),
    row(Characters, "npc", "{name}", "add a GM character, hidden until revealed", |l| common::add_character(l, Role::Major)).secret(),
    row(Characters, "minor", "{name}", "add a minor GM character, hidden until revealed",
        |l| common::add_character(l, Role::Minor)).firefly().secret(),
    row(Characters, "extra", "{name} {die}[ x{number:n}]", "add an extra, or a mob of them",
        |l| act(Action::Add(ff::extras(l.something()?)?))).firefly(),
    row(Characters, "opponent", "", "make a hidden opponent with a name, a behaviour and a quirk", |_| act(Action::Opponent)).secret(),
    row(Characters, "ship", "{name}", "add the players' ship", |l| common::add_character(l, Role::Ship)),
    row(Characters, "rival", "{name}", "add a ship of the GM's, hidden until revealed", |l| common::add_character(l, Role::GmShip)).secret(),
    row(Characters, "copy", "{who}[: {name}]", "copy a character's sheet", common::copy).secret(),
    row(Characters, "rename", "{who}: {name}", "rename a character", |l| act(Action::Rename(l.who()?, l.name()?))),
    row(Characters, "recast", "{who}: {role:kind}", "make a character another kind; a player's kind opens its sheet", common::recast).secret(),
    row(Characters, "player", "{pc}: {player:name}", "say who plays a character", |l| act(Action::Player(l.who()?, l.name()?))),
    row(Characters, "away", "{pc}", "mark a character's player as absent", |l| act(Action::Presence(l.who()?, Presence::Away))),
    row(Characters, "back", "{pc}", "mark a character's player as here", |l| act(Action::Presence(l.who()?, Presence::Here))),
    row(Characters, "retire", "{pc}", "retire a character", |l| act(Action::Presence(l.who()?, Presence::Retired))),
    row(Characters, "out", "{who}", "take someone out", |l| act(Action::Status(l.who()?, Status::TakenOut))),
    row(Characters, "in", "{who}", "bring someone back, or on stage", |l| act(Action::Status(l.who()?, Status::Active))),
    row(Characters, "offstage", "{npc:who}", "send a GM character offstage", |l| act(Action::Presence(l.who()?, Presence::Offstage))),
    row(Characters, "kill", "{who}", "mark a character as dead", |l| act(Action::Status(l.who()?, Status::Dead))),

    row(Sheets, "add", "{who}: [{kind} ]{name}[ {die}]", "write on a sheet, or change a die; commas add several", sheets::add_firefly).firefly(),
    row(Sheets, "add", "{who}: [{kind} ]{name}[ {die}]", "write on a sheet, or change a die; commas add several", sheets::add_xx24).xx24(),
    row(Sheets, "remove", "{who}[: {part:name}]", "remove something from a sheet, or the character", sheets::remove).aliases(&["rm"]),
    row(Sheets, "relabel", "{who}: {part:old}, {name:new}", "rename something on a sheet", sheets::relabel),
    row(Sheets, "about", "{who}[: {text}]", "write the GM's notes on a character, or clear them",
        |l| act(Action::Notes(l.who()?, l.optional(Parser::text)?))).secret(),
    row(Sheets, "define", "{who}: {name} ([{line:tags}])[ {line:text}]", "write a trigger, with its costs and effects as tags", sheets::define).firefly(),
    row(Sheets, "lock", "{who}: {Triggers:trigger}", "lock a trigger", |l| sheets::lock(l, true)).firefly(),
    row(Sheets, "unlock", "{who}: {Triggers:trigger}", "unlock a trigger for nothing", |l| sheets::lock(l, false)).firefly(),
    row(Sheets, "highlight", "{who}: {Distinctions:distinction}, {skill}", "highlight a skill, which steps it up", sheets::highlight).firefly(),
    row(Sheets, "train", "{pc}: {growth:kind name}", "spend episodes on advancement", sheets::train).firefly(),
    row(Sheets, "improve", "{pc}: {skill}", "spend a skill increase", xx::improve).xx24(),
    row(Sheets, "upgrade", "{ship}: {Functions:function}, {upgrade}[, {payer}]", "fit a ship's upgrade; a payer pays ₡10", xx::upgrade).xx24(),

    row(Story, "scene", "{name:title}", "start the next scene", |l| act(Action::Scene(l.name()?))),
    row(Story, "episode", "{name:title}", "start the next episode", |l| act(Action::Episode(l.name()?))),
    row(Story, "session", "", "start a new session of the same episode", |_| act(Action::Session)),
    row(Story, "retitle", "{scene|episode|campaign}: {name:title}", "change a title", common::retitle),
    row(Story, "note", "{text}", "write in the log", |l| act(Action::Note { text: l.text()?, secret: l.secret })).may_be_secret(),
    row(Story, "reword", "{mark:line}: {text}", "reword a note in the log",
        |l| act(Action::Amend(common::marked_line(l.view, l.subject()?)?, Some(l.text()?)))),
    row(Story, "strike", "{mark:line}", "strike a note or plain roll from the log",
        |l| act(Action::Amend(common::marked_line(l.view, l.something()?)?, None))),
    row(Story, "next", "[{text}]", "leave yourself a note for next time, or clear it", |l| act(Action::NextTime(l.optional(Parser::text)?))).secret(),
    row(Story, "plan", "{name:title}", "prepare a scene ahead, in secret", |l| act(Action::Plan(l.name()?))).secret(),
    row(Story, "prep", "{plan:scene}: {line:kind name}", "add to a prepared scene, or `drop` something from it", common::prep).secret(),
    row(Story, "start", "{plan:scene}", "start a prepared scene",
        |l| act(Action::Start(common::thing(l.something()?, "prepared scene", common::plans(l.view))?))).secret(),

    row(Tools, "roll", "{line:dice}[ = {faces}]", "roll plain dice, such as 2d6 d20", common::roll).may_be_secret(),
    row(Tools, "luck", "[= {faces:face}]", "roll for luck", |l| act(Action::Luck { faces: l.faces()?, secret: l.secret })).may_be_secret(),
    row(Tools, "draw", "{table}[ = {faces:face}]", "roll on a table", common::draw).may_be_secret(),
    row(Tools, "table", "{name}: {text:results}", "keep a roll table: results between commas, ranges (1-3) optional",
        common::table).secret(),
    row(Tools, "job", "", "roll a job", |_| act(Action::Job { payer: None, faces: None })).firefly(),
    row(Tools, "job", "[{payer}][ = {faces:face}]", "look for work; a payer spends ₡1 to look again", xx::job).xx24(),
    row(Tools, "clock", "{name}: {segments}", "start a progress clock, or resize one", common::clock).may_be_secret(),
    row(Tools, "tick", "{clock:name}[: {number:n}]", "fill segments of a clock, or with -1 empty one", common::tick),
    row(Tools, "clear", "{thing:name}", "remove a clock, table, prepared scene or other part of the scene",
        |l| act(Action::Clear(common::thing(l.something()?, "such thing", common::things(l.view))?))),
    row(Tools, "call", "{thing:name}: {name:new}", "rename one of those",
        |l| act(Action::Relabel(common::thing(l.subject()?, "such thing", common::things(l.view))?, l.name()?))),
    row(Tools, "ruling", "{line:text}", "note a tentative ruling", |l| act(Action::Ruling(l.text()?))),
    row(Tools, "review", "{ruling}: {verdict:keep|drop|text}", "keep, drop or reword a ruling", common::review),
    row(Tools, "rule", "{rule:name}: {value}", "set a house rule", common::rule),
    row(Tools, "undo", "", "take back the last action", |_| Ok(Request::Undo)),
    row(Tools, "redo", "", "bring back what was undone", |_| Ok(Request::Redo)),

    row(Secrets, "reveal", "{hidden:who}", "show players a character, clock or line of the log", |l| common::hide(l, false)).secret(),
    row(Secrets, "hide", "{shown:who}", "hide one from players, back through the log", |l| common::hide(l, true)),
    row(Secrets, "alias", "{npc:who}[: {name}]", "say what players call a hidden character",
        |l| act(Action::Alias(l.who()?, l.optional(Parser::name)?))).secret(),

    row(Safety, "pause", "", "pause the game, and cover the players' screen", |_| act(Action::Pause(true))),
    row(Safety, "resume", "", "end the pause", |_| act(Action::Pause(false))),
    row(Safety, "forward", "[{line:text}]", "fast-forward past what is happening", |l| act(Action::Forward(l.optional(Parser::text)?))),
    row(Safety, "rewind", "[{entry}]", "go back to just after an entry of the log, or to the start of the scene",
        |l| Ok(Request::Rewind(l.optional(|l| super::parser::number(l.take(), "an entry"))?))),
    row(Safety, "ban", "{name:subject}", "put a subject out of bounds", |l| common::boundary(l, Boundary::OutOfBounds)),
    row(Safety, "veil", "{name:subject}", "keep a subject off-screen", |l| common::boundary(l, Boundary::OffScreen)),
    row(Safety, "allow", "{listed:subject}", "take a subject off the safety lists", common::allow),
    row(Safety, "spotlight", "{pc}", "mark a moment in the spotlight", |l| act(Action::Spotlight(l.who()?))),
    row(Safety, "optout", "{pc}", "leave a player out of the spotlight", |l| act(Action::OptOut(l.who()?, true))),
    row(Safety, "optin", "{pc}", "count a player in the spotlight again", |l| act(Action::OptOut(l.who()?, false))),
];

const fn row(
    group: Group,
    name: &'static str,
    form: &'static str,
    help: &'static str,
    parse: fn(&mut Parser<'_>) -> ParseResult<Request>,
) -> Command {
    Command { name, aliases: &[], form, help, group, game: None, secrecy: Secrecy::Never, parse }
}

impl Command {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    const fn firefly(self) -> Self {
        Self { game: Some(RuleSet::Firefly), ..self }
    }

    const fn xx24(self) -> Self {
        Self { game: Some(RuleSet::Xx24), ..self }
    }

    const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn may_be_secret(self) -> Self {
        Self { secrecy: Secrecy::Optional, ..self }
    }

    const fn secret(self) -> Self {
        Self { secrecy: Secrecy::Always, ..self }
    }
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Rolling => "Rolling",
            Correcting => "Correcting a roll",
            Standing => "Between rolls",
            Turns => "Turns and fights",
            Characters => "Characters",
            Sheets => "Sheets",
            Story => "The story",
            Tools => "Table tools",
            Secrets => "Secrets",
            Safety => "Safety and the spotlight",
        }
    }
}
