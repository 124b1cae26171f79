//! A GM who plays at random from what the menus offer, for property tests of any layer.
//!
//! Invariant: what this GM means to keep secret has a marker in it, and no command of theirs gives
//! a marked thing away. So a marker in anything that players can read is the program's leak.

use std::sync::Arc;

use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha12Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use stakes::{
    campaign::{
        history::Actor,
        view::{
            Audience, View,
            sheet::{self, SheetLine},
        },
    },
    command::{self, Answer, Choice, Form, Listing, Prompt, Request, Verb, quote},
    session::{self, Done, Env, Error, Session},
    table::{Character, Gauge, Move, MoveKind, RuleSet, Who},
};

use crate::{storage::disks::Unsynced, support::Table};

pub const MARKER: &str = "Xyzzy";
/// Dice hold no words, so this one is only ever rolled in secret.
const MARKED_DIE: &str = "d100";
const CUTS: [&str; 3] = ["split", "cut", "move"];
const PRIME_VERBS: [&str; 4] = ["stress", "rest", "pool", "recover"];
const AWKWARD_NAMES: [&str; 6] =
    ["Zoë", "O'Neil", "Up, Down: (Back)", "12\" Pipe", "宁 = 静", "Man from #9"];

/// Three seeds, or for a longer hunt as many as `STAKES_TEST_SEEDS` says.
pub fn seeds() -> impl Iterator<Item = u64> {
    1..=std::env::var("STAKES_TEST_SEEDS")
        .map_or(3, |count| count.parse().expect("a number of seeds"))
}

/// Prime shares most of its code with Firefly, so it gets a third of the seeds.
pub fn seeds_of(rules: RuleSet) -> impl Iterator<Item = u64> {
    seeds().step_by(if rules == RuleSet::Cortex { 3 } else { 1 })
}

/// Each game, with each of its seeds.
pub fn games() -> impl Iterator<Item = (RuleSet, u64)> {
    RuleSet::ALL.into_iter().flat_map(|rules| seeds_of(rules).map(move |seed| (rules, seed)))
}

pub fn is_marked(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains(&MARKER.to_lowercase()) || text.contains(MARKED_DIE)
}

/// The game's sample with a marked secret of each kind, open on a disk that does not wait for
/// syncs.
pub fn table(rules: RuleSet) -> (Table, Session) {
    let sheets = match rules {
        RuleSet::Cortex => {
            "add @ Boss: bold d8, distinction @ Past\nstress @ Boss: Hurt d8\nadd Known: @ \
             Knack d8, distinction @ Vice, gear @ Blade d8, gear @ Feints
define Known: @ Temper (cost 1, reroll pool) @ words\nsecret pool @ Plot: d8 d6\npc Wick"
        }
        RuleSet::Firefly => {
            "add @ Boss: mental d8, distinction @ Past\ncomplication @ Boss: @ Cut\nadd Known: @ \
             Knack d8, distinction @ Vice, signature @ Blade d8, specialty @ Feints
define Known: @ Temper (cost 1, reroll pool) @ words"
        }
        RuleSet::Xx24 => {
            "add @ Boss: defence @ Wall, item @ Key\nhindrance @ Boss: @ Cut\nadd Known: defence \
             @ Door"
        }
    };
    let others = "reveal Known\nsecret clock @ Doom: 6\ntable @ Omens: @ one, @ two\nplan @ Trap
page @ Ledger: @ sums\njot clue @ Stain\njot text @ Aside\nsecret count team: @ Heat 1";
    let secrets = format!("npc @ Boss\nnpc Known\n{sheets}\n{others}");
    let (title, sample) = session::sample(rules);
    let table =
        Table::from_script(title, rules, &format!("{sample}\n{}", secrets.replace('@', MARKER)));
    let mut session =
        Session::open(table.folder.clone(), Env { disk: Arc::new(Unsynced), ..table.env() })
            .unwrap();
    if rules == RuleSet::Xx24 {
        session.submit(crate::packs::fixture("lantern-watch").adding().into(), Actor::Gm).unwrap();
    }
    (table, session)
}

/// Who has said that they will answer in a contest, and has yet to roll.
pub fn answerer(moves: &[Move]) -> Option<Who> {
    let of_kind = |kind| moves.iter().find(|it| it.kind == kind);
    of_kind(MoveKind::Raise).and(of_kind(MoveKind::Yield))?.who
}

pub struct RandomPlay {
    pub rng: ChaCha12Rng,
    names: u32,
    /// Words that this GM lets slip into half of all that they type.
    pub slip: Option<&'static str>,
}

/// One thing that the GM does.
pub struct Step {
    /// The command as it was typed, or the verb and the answers that its form was given.
    pub words: String,
    /// What the form came to. Without one, `words` is typed.
    request: Option<Request>,
}

impl Step {
    pub fn typed(words: String) -> Self {
        Self { words, request: None }
    }

    /// Many names here share the marker, so the GM always insists. Otherwise a refusal for a
    /// hidden name would cover up for a leak.
    pub fn take(&self, session: &mut Session, actor: Actor) -> Result<Done, Error> {
        self.submit(session, actor, Request::publicly)
    }

    pub fn submit(
        &self,
        session: &mut Session,
        actor: Actor,
        sent_as: fn(Request) -> Request,
    ) -> Result<Done, Error> {
        let view = || session.view(Audience::watching(actor));
        match self.request.clone().or_else(|| command::parse(&self.words, &view()).ok()) {
            Some(request) => session.submit(sent_as(request), actor),
            None => session.run(&self.words, actor),
        }
    }
}

/// A form that is being filled.
struct Draft<'a> {
    view: &'a View,
    verb: &'a str,
    secret: bool,
    answers: Vec<String>,
    subject: Option<&'a Character>,
    /// It is about something marked, so what it names is secret too.
    marked: bool,
}

impl RandomPlay {
    pub fn new(seed: u64) -> Self {
        Self { rng: ChaCha12Rng::seed_from_u64(seed), names: 0, slip: None }
    }

    /// A step that looks legal in this view. About half of them are part of a roll.
    pub fn step(&mut self, view: &View) -> Step {
        let needs_secret =
            view.rules != RuleSet::Xx24 && !view.scene_traits.iter().any(|it| is_marked(&it.name));
        if needs_secret && !view.is_public() && self.chance(0.5) {
            return Step::typed(format!("secret trait {} d8", self.name(true)));
        }
        let verbs: Vec<Verb> = command::available(view.rules).filter(|it| it.suits(view)).collect();
        loop {
            let kind = view.controls.moves.choose(&mut self.rng).map(|it| it.kind);
            let step = match kind {
                Some(MoveKind::Raise) if self.chance(0.8) => self.roll(view, "raise"),
                Some(kind) if self.chance(0.6) => {
                    command::move_form(view, kind, None).and_then(|form| {
                        self.fill(form.map(view, Request::from), &format!("{kind:?}"), false, view)
                    })
                }
                None if self.chance(0.3) => {
                    let verbs: &[&str] =
                        if view.rules == RuleSet::Xx24 { &["warn", "risk"] } else { &["set"] };
                    let verb = *verbs.choose(&mut self.rng).unwrap();
                    self.roll(view, verb)
                }
                _ => {
                    // Among so many verbs, these would seldom come up.
                    let favoured: Option<&[&str]> = if self.chance(0.1) {
                        Some(&CUTS)
                    } else {
                        (view.rules == RuleSet::Cortex && self.chance(0.3)).then_some(&PRIME_VERBS)
                    };
                    let verbs = verbs
                        .iter()
                        .filter(|it| favoured.is_none_or(|names| names.contains(&it.about.name)));
                    let Some(verb) = verbs.choose(&mut self.rng).cloned() else { continue };
                    let verb = verb.in_secret(!view.is_public() && self.chance(0.5));
                    self.fill(verb.form(view), verb.about.name, verb.about.in_secret, view)
                }
            };
            // With no entry it would undo the whole scene, which leaves little to play with.
            match step {
                Some(step) if !step.words.starts_with("rewind") || self.chance(0.3) => return step,
                _ => {}
            }
        }
    }

    /// Typed, so that it can name dice that no form would offer.
    fn roll(&mut self, view: &View, verb: &str) -> Option<Step> {
        let can_roll =
            |it: &&Character| it.is_active() && (it.is_player() || view.rules != RuleSet::Xx24);
        let answerer = answerer(&view.controls.moves);
        let is_due = |it: &&Character| answerer.flatten().is_none_or(|who| who == it.id);
        let rollers: Vec<&Character> = view.cast.iter().filter(can_roll).filter(is_due).collect();
        let roller = *self.favouring_secrets(&rollers, |it| it.name())?;
        let mut items: Vec<String> = self.die_of(roller).into_iter().collect();
        items.extend(self.borrowed(view));
        if view.rules == RuleSet::Cortex {
            items.extend(self.prime_dice(view, verb));
        }
        let is_gm = answerer == Some(None) || (verb == "set" && self.chance(0.3));
        let who = if is_gm { "gm".into() } else { quote(roller.name()) };
        items.drain(..usize::from(who == "gm").min(items.len()));
        Some(Step::typed(format!("{verb} {who}: {}", items.join(", "))))
    }

    /// A pool for the stakes, or enough dice to leave a choice of effect.
    fn prime_dice(&mut self, view: &View, verb: &str) -> Option<String> {
        if verb == "set" && self.chance(0.5) {
            let pools = view.trackers.iter().filter(|it| matches!(it.gauge, Gauge::Pool(_)));
            let names: Vec<&str> = pools.map(|pool| &*pool.name).collect();
            return self.favouring_secrets(&names, |name| name).map(|name| quote(name));
        }
        Some(self.one_of(&["d6", "d10, d6", "d12, d8, d4"]).into())
    }

    /// `None` if a question has no answer that keeps the secrets.
    fn fill(
        &mut self,
        mut form: Form<Request>,
        verb: &str,
        secret: bool,
        view: &View,
    ) -> Option<Step> {
        let mut draft =
            Draft { view, verb, secret, answers: Vec::new(), subject: None, marked: false };
        while let Form::Ask(question) = &form {
            let answer = self.answer(&question.prompt, &mut draft)?;
            form = question.answer(view, answer);
        }
        let Form::Done(request) = form else { return None };
        let words = format!("{verb} {}", draft.answers.join(" / "));
        Some(Step { words, request: Some(request) })
    }

    fn answer(&mut self, prompt: &Prompt, draft: &mut Draft<'_>) -> Option<Answer> {
        let is_real_dice = prompt.skip == Some("the program rolls");
        if prompt.skip.is_some() && self.chance(if is_real_dice { 0.9 } else { 0.3 }) {
            return Some(Answer::Skip);
        }
        let gives_away = match draft.verb {
            "reveal" | "recast" | "start" | "give" | "handout" | "found" | "split" => true,
            "draw" => !draft.secret,
            "set" | "raise" | "answer" | "amend" | "grow" | "improve" | "highlight" | "train" => {
                !draft.marked && !draft.answers.is_empty()
            }
            _ => false,
        };
        let is_safe = |(_, it): &(usize, &Choice)| {
            // A player's kind of character has an open sheet.
            let opens_a_sheet = draft.verb == "recast" && ["pc", "ship"].contains(&&*it.label);
            // To revert a revert is to show its lines again on purpose.
            let restores = it.label.starts_with("Taken back");
            let opens_all = it.label.contains("open-sheets");
            let leaks =
                opens_a_sheet || opens_all || restores || (gives_away && is_marked(&it.label));
            it.listing != Listing::Withheld && !leaks
        };
        let choices: Vec<_> = prompt.choices.iter().enumerate().filter(is_safe).collect();
        if prompt.typing.is_none() || (!choices.is_empty() && self.chance(0.7)) {
            let &(place, choice) = self.favouring_secrets(&choices, |(_, it)| &it.label)?;
            let names_subject = draft.answers.is_empty() || draft.verb == "relabel";
            draft.marked |= names_subject && is_marked(&choice.label);
            draft.subject = draft.subject.or(choice.who().and_then(|who| draft.view.cast.get(who)));
            draft.answers.push(choice.label.clone());
            return Some(Answer::Choice(place));
        }
        let text = match draft.verb {
            _ if is_real_dice => self.number(4),
            "pool" if prompt.label == "dice" => self.one_of(&["d10 d6", "+d8", "-d6"]).into(),
            "effect" => self.one_of(&["d6", "d8", "d10, d6"]).into(),
            "roll" if draft.secret => MARKED_DIE.into(),
            "roll" => "2d6 d20".into(),
            _ if self.chance(0.1) => self.number(3),
            _ => {
                let marked = self.is_secret(draft);
                self.name(marked)
            }
        };
        draft.answers.push(text.clone());
        Some(Answer::Typed(text))
    }

    /// Whether a new name or text in this form is one that players must never read.
    fn is_secret(&mut self, draft: &Draft<'_>) -> bool {
        let is_closed = draft.subject.is_some_and(|it| !it.role().is_open());
        match draft.verb {
            _ if draft.view.is_public() => false,
            "alias" => false,
            "prep" | "jot" => {
                draft.answers.last().is_some_and(|kind| ["note", "text", "clue"].contains(&&**kind))
            }
            "page" if draft.answers.is_empty() => self.chance(0.5),
            "page" => is_marked(&draft.answers[0]),
            "about" | "next" | "table" => true,
            "npc" | "minor" | "rival" | "plan" => self.chance(0.5),
            "add" | "define" if is_closed => draft.marked || self.chance(0.7),
            _ => draft.secret || draft.marked,
        }
    }

    /// Any die but one of a common set that is more secret than its owner, as players read those.
    fn die_of(&mut self, owner: &Character) -> Option<String> {
        let is_read = |line: &SheetLine| {
            let common = ["Attributes", "Skills", "Approaches", "Trades"];
            !is_marked(owner.name()) && common.contains(&&*line.section.title)
        };
        let mut dice = sheet::lines(owner);
        dice.retain(|it| it.die.is_some() && !(is_marked(&it.name) && is_read(it)));
        Some(quote(&self.favouring_secrets(&dice, |it| &it.name)?.name))
    }

    /// A part of a roll that is not the roller's own, and may well be secret.
    fn borrowed(&mut self, view: &View) -> Option<String> {
        let other = self.favouring_secrets(&view.cast, |it| it.name())?;
        Some(match (self.rng.random_range(0..4), view.rules) {
            (0, _) => format!("{} from {}", self.die_of(other)?, quote(other.name())),
            (1 | 2, RuleSet::Firefly | RuleSet::Cortex) => {
                quote(&self.favouring_secrets(&view.scene_traits, |it| &it.name)?.name)
            }
            (_, RuleSet::Firefly | RuleSet::Cortex) => {
                self.one_of(&["d4", "2d6", "d12 double"]).into()
            }
            (_, RuleSet::Xx24) if !other.is_player() => format!("against {}", quote(other.name())),
            (_, RuleSet::Xx24) => {
                format!("risking {}", self.one_of(&["death", "serious injury", "injury", "arrest"]))
            }
        })
    }

    /// Secrets are few among all that could be picked, and leak only when they are used.
    fn favouring_secrets<'t, T>(
        &mut self,
        items: &'t [T],
        name: impl Fn(&T) -> &str,
    ) -> Option<&'t T> {
        let marked: Vec<&T> = items.iter().filter(|it| is_marked(name(it))).collect();
        marked
            .choose(&mut self.rng)
            .copied()
            .filter(|_| self.chance(0.5))
            .or_else(|| items.choose(&mut self.rng))
    }

    pub fn name(&mut self, marked: bool) -> String {
        self.names += 1;
        if let Some(slip) = self.slip
            && self.chance(0.5)
        {
            return format!("{slip} {}", self.names);
        }
        format!("{} {}", if marked { MARKER } else { self.one_of(&AWKWARD_NAMES) }, self.names)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        *items.choose(&mut self.rng).unwrap()
    }

    fn number(&mut self, most: u32) -> String {
        self.rng.random_range(1..=most).to_string()
    }
}
