//! One scene told as a story: a roll with all its spending is one sentence, and bookkeeping is left out.

use super::{
    deeds::{self, Side},
    recap::Block,
};
use crate::{
    rules::{
        Event, Id, Name,
        firefly::{self, Stance},
        xx24,
    },
    view::{Presenter, Told, Tone},
};

/// One thing that happened, and what came of it.
pub struct Beat {
    pub sentences: Vec<Sentence>,
    pub secret: bool,
}

pub struct Sentence {
    pub text: String,
    /// The table will remember it.
    pub is_moment: bool,
}

struct Narrator<'a> {
    presenter: Presenter<'a>,
    blocks: Vec<Block>,
    setting: Vec<(Id, String)>,
    /// The block and the beat of the latest roll, to which its consequences are added.
    roll: Option<(usize, usize)>,
    /// The entry that settled that roll. Anything later is no consequence of it.
    settled: Option<u64>,
    /// The entry of the latest trigger.
    triggered: Option<u64>,
    sides: [Side; 2],
    risk: Option<(Option<Name>, Option<Id>)>,
    clocks: Vec<Id>,
}

pub fn narrate(presenter: Presenter<'_>, told: &[Told]) -> Vec<Block> {
    let (blocks, setting, clocks) = Default::default();
    let sides = Default::default();
    let mut narrator = Narrator {
        presenter,
        blocks,
        setting,
        roll: None,
        settled: None,
        triggered: None,
        sides,
        risk: None,
        clocks,
    };
    told.iter().for_each(|told| narrator.tell(told));
    let setting: Vec<String> = narrator.setting.into_iter().map(|(_, name)| name).collect();
    let setting = (!setting.is_empty()).then(|| Block::Aside(setting.join(" · ")));
    setting.into_iter().chain(narrator.blocks).collect()
}

/// "A, B and C".
pub fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

impl Beat {
    pub fn new(text: String) -> Self {
        Self { sentences: vec![Sentence::new(text, false)], secret: false }
    }
}

impl Sentence {
    pub fn new(text: String, is_moment: bool) -> Self {
        let stop = if text.trim_end_matches(['"', '”']).ends_with(['.', '!', '?', '…']) {
            ""
        } else {
            "."
        };
        Self { text: text.replace('\n', " ") + stop, is_moment }
    }
}

impl Narrator<'_> {
    fn tell(&mut self, told: &Told) {
        if self.settled.take_if(|entry| *entry != told.line.entry).is_some() {
            self.roll = None;
        }
        match &told.event {
            Event::Firefly(event) => self.firefly(event, told),
            Event::Xx24(event) => self.xx24(event, told),
            Event::Note { .. } => self
                .blocks
                .push(Block::Note { text: told.line.text.clone(), secret: told.line.secret }),
            Event::Status { in_play: true, .. } => self.follow(told, told.line.text.clone()),
            Event::Drew { table, text, .. } => self.add(told, format!("{table}: {text}")),
            Event::Clock { mark, name, filled, segments } if filled == segments => {
                self.add(told, format!("Time runs out: {}", self.presenter.thing(*mark, name)));
            }
            Event::Clock { mark, name, filled: 0, .. } if !self.clocks.contains(&mark.id) => {
                self.clocks.push(mark.id);
                self.add(told, format!("A clock starts: {}", self.presenter.thing(*mark, name)));
            }
            Event::Clock { .. }
            | Event::Dice { .. }
            | Event::Luck { .. }
            | Event::Joined { .. } => {}
            Event::Ruling { .. } | Event::Session | Event::Rewound => {}
            _ => self.as_logged(told),
        }
    }

    fn firefly(&mut self, event: &firefly::Event, told: &Told) {
        use firefly::Event::*;
        let presenter = self.presenter;
        let ailment = |bearer: &Id, name: &Name| {
            if presenter.sees(*bearer) { name.to_string() } else { "a complication".into() }
        };
        match event {
            Rolled { end, who, pool, botch, tally, .. } => {
                self.sides[*end as usize] = Side { who: *who, pool: pool.clone(), botch: *botch };
                (self.roll, self.settled) = (None, None);
                if *end == Stance::Raise {
                    self.open(deeds::contest(presenter, &self.sides, *tally));
                }
            }
            Changed { end, who, pool, shown, tally, .. } => {
                let botch = firefly::Side::new(*who, pool.clone(), shown.clone(), false).is_botch();
                self.sides[*end as usize] = Side { who: *who, pool: pool.clone(), botch };
                self.retell(deeds::contest(presenter, &self.sides, *tally));
            }
            Kept { tally, .. } | Hero { tally, .. } => {
                self.retell(deeds::contest(presenter, &self.sides, *tally))
            }
            Settled { defender, actor, tally } => {
                // The dice may have fallen in an earlier sitting.
                (self.sides[0].who, self.sides[1].who) = (*defender, *actor);
                if self.roll.is_some() {
                    self.retell(deeds::contest(presenter, &self.sides, *tally))
                } else {
                    self.open(deeds::contest(presenter, &self.sides, *tally))
                }
                self.settled = Some(told.line.entry);
            }
            Jinx { bearer, complication, .. } => {
                self.follow(
                    told,
                    format!(
                        "{} is left with {}",
                        presenter.name(*bearer),
                        ailment(bearer, complication)
                    ),
                );
            }
            Stayed { who, bearer, complication, .. } => {
                let bears = if who == bearer {
                    "with".to_owned()
                } else {
                    format!("and {} takes", presenter.name(*bearer))
                };
                self.follow(
                    told,
                    format!(
                        "{} stays in, {bears} {}",
                        presenter.name(*who),
                        ailment(bearer, complication)
                    ),
                );
            }
            Opportunity { who, complication, die: None } => {
                self.follow(
                    told,
                    format!("{} is rid of {}", presenter.name(*who), ailment(who, complication)),
                );
            }
            Complication { .. } if self.settled.is_some() => {
                self.follow(told, told.line.text.clone())
            }
            SceneTrait { mark, name, .. } if !self.setting.iter().any(|(id, _)| *id == mark.id) => {
                let name = self.presenter.thing(*mark, name);
                self.setting.push((
                    mark.id,
                    format!("{name}{}", if told.line.secret { " (secret)" } else { "" }),
                ));
            }
            // A trigger's own sentence covers the asset that it makes.
            Asset { .. } if self.triggered == Some(told.line.entry) => {}
            Fight { members } => {
                let foes: Vec<String> = members
                    .iter()
                    .filter(|&&it| presenter.sees(it))
                    .map(|&it| presenter.name(it).into_owned())
                    .collect();
                let with =
                    if foes.is_empty() { String::new() } else { format!(" with {}", list(&foes)) };
                self.add(told, format!("A fight breaks out{with}"));
            }
            Asset { who, name, .. } => {
                let text = format!("{} makes use of {name}", presenter.name(*who));
                if !self.has_told(&text) {
                    self.add(told, text);
                }
            }
            Triggered { who, name, .. } if presenter.reads(*who) => {
                self.triggered = Some(told.line.entry);
                let secret = told.line.secret || !presenter.is_open(*who);
                self.push(Beat {
                    secret,
                    ..Beat::new(format!("{} uses {name}", presenter.name(*who)))
                });
            }
            Triggered { .. }
            | SceneTrait { .. }
            | Opportunity { .. }
            | Peril { .. }
            | HeroBanked { .. } => {}
            Left { .. } | FightEnded | Grew { .. } => {}
            _ => self.as_logged(told),
        }
    }

    fn xx24(&mut self, event: &xx24::Event, told: &Told) {
        use xx24::Event::*;
        match event {
            Warned { risking, against, .. } => {
                (self.risk, self.roll, self.settled) =
                    (Some((risking.clone(), *against)), None, None);
            }
            Rolled { who, dice, outcome, corrected, .. } => {
                let sentence = deeds::attempt(
                    self.presenter,
                    *who,
                    dice,
                    *outcome,
                    self.risk.clone().unwrap_or_default(),
                );
                if *corrected && self.roll.is_some() {
                    self.retell(sentence)
                } else {
                    self.open(sentence)
                }
            }
            Settled { .. } => self.settled = Some(told.line.entry),
            Withdrew { who } => {
                let risking = self.risk.take().and_then(|(risking, _)| risking);
                let terms =
                    risking.map_or("the risk".to_owned(), |risking| format!("risking {risking}"));
                self.add(told, format!("{} thinks better of {terms}", self.presenter.name(*who)));
            }
            Hindered { who, name } => {
                let left =
                    if name.is(xx24::SHAKEN) || name.is("maimed") { "is" } else { "is left with" };
                self.follow(told, format!("{} {left} {name}", self.presenter.name(*who)));
            }
            Broke { .. } | Fated { fate: xx24::Fate::Spared, .. } => {
                self.follow(told, told.line.text.clone())
            }
            // The roll's own sentence has said as much.
            Suffered { .. } | Supply { stock: xx24::Stock::Plenty, .. } | LookedForWork { .. } => {}
            _ => self.as_logged(told),
        }
    }

    fn as_logged(&mut self, told: &Told) {
        if told.line.tone > Tone::Bookkeeping {
            self.add(told, told.line.text.clone());
        }
    }

    fn add(&mut self, told: &Told, text: String) {
        self.push(Beat {
            sentences: vec![Sentence::new(text, told.line.tone == Tone::Moment)],
            secret: told.line.secret,
        });
    }

    /// Adds a consequence to the roll that it follows from, if there is one.
    fn follow(&mut self, told: &Told, text: String) {
        match self.roll_beat().filter(|_| !told.line.secret) {
            Some(beat) => beat.sentences.push(Sentence::new(text, told.line.tone == Tone::Moment)),
            None => self.add(told, text),
        }
    }

    fn open(&mut self, sentence: Sentence) {
        self.roll = Some(self.push(Beat { sentences: vec![sentence], secret: false }));
    }

    fn retell(&mut self, sentence: Sentence) {
        if let Some(beat) = self.roll_beat() {
            beat.sentences[0] = sentence;
        }
    }

    fn roll_beat(&mut self) -> Option<&mut Beat> {
        let (block, beat) = self.roll?;
        if let Block::Beats(beats) = &mut self.blocks[block] { beats.get_mut(beat) } else { None }
    }

    /// Whether one of the last few beats says this.
    fn has_told(&self, text: &str) -> bool {
        let Some(Block::Beats(beats)) = self.blocks.last() else { return false };
        beats.iter().rev().take(8).any(|beat| beat.sentences[0].text.starts_with(text))
    }

    fn push(&mut self, beat: Beat) -> (usize, usize) {
        let count = self.blocks.len();
        if let Some(Block::Beats(beats)) = self.blocks.last_mut() {
            beats.push(beat);
            return (count - 1, beats.len() - 1);
        }
        self.blocks.push(Block::Beats(vec![beat]));
        (count, 0)
    }
}
