//! One scene told as a story: a roll with all its spending is one sentence, and bookkeeping is left
//! out.

use std::collections::HashMap;

use super::{games, recap::Block};
use crate::{
    rules::{Event, Id},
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

/// What the recap makes of an event.
pub enum Telling {
    Beat(String),
    /// The roll as it finally stood, which is told the first time only.
    Roll(Sentence),
    /// Goes with the roll that it comes of, if there is one.
    Consequence(String),
    /// Something on a character's sheet is put to use.
    Ability(Id, String),
    /// A beat, unless an ability has made it or it has just been told.
    Boon(String),
    /// What the scene is like.
    Setting(Id, String),
    AsLogged,
    Nothing,
}

struct Narrator<'a> {
    presenter: Presenter<'a>,
    blocks: Vec<Block>,
    setting: Vec<(Id, String)>,
    /// The block and the beat of each roll told so far, to which its consequences are added.
    rolls: HashMap<Option<usize>, (usize, usize)>,
    /// The entry of the latest ability.
    ability: Option<u64>,
    clocks: Vec<Id>,
}

pub fn narrate(presenter: Presenter<'_>, told: &[Told]) -> Vec<Block> {
    let (blocks, setting, rolls, clocks) = Default::default();
    let mut narrator = Narrator { presenter, blocks, setting, rolls, ability: None, clocks };
    let rolls = presenter.rolls(told);
    for (told, &roll) in told.iter().zip(&rolls.of_event) {
        let whole = roll.map_or(&[][..], |roll| &rolls.all[roll]);
        let telling =
            games::telling(presenter, told, whole).unwrap_or_else(|| narrator.common(told));
        narrator.tell(told, roll, telling);
    }
    let setting: Vec<String> = narrator.setting.into_iter().map(|(_, name)| name).collect();
    let setting = (!setting.is_empty()).then(|| Block::Aside(setting.join(" · ")));
    setting.into_iter().chain(narrator.blocks).collect()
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
    fn common(&mut self, told: &Told) -> Telling {
        let Told { event, line } = told;
        match event {
            Event::Note { .. } => {
                self.blocks.push(Block::Note { text: line.text.clone(), secret: line.secret });
                Telling::Nothing
            }
            Event::Status { in_play: true, .. } => Telling::Consequence(line.text.clone()),
            Event::Drew { table, text, .. } => Telling::Beat(format!("{table}: {text}")),
            Event::Clock { mark, name, filled, segments } if filled == segments => {
                Telling::Beat(format!("Time runs out: {}", self.presenter.thing(*mark, name)))
            }
            Event::Clock { mark, name, filled: 0, .. } if !self.clocks.contains(&mark.id) => {
                self.clocks.push(mark.id);
                Telling::Beat(format!("A clock starts: {}", self.presenter.thing(*mark, name)))
            }
            Event::Clock { .. } | Event::Dice { .. } | Event::Luck { .. } => Telling::Nothing,
            Event::Joined { .. } | Event::Ruling { .. } => Telling::Nothing,
            Event::Session | Event::Rewound => Telling::Nothing,
            _ => Telling::AsLogged,
        }
    }

    fn tell(&mut self, told: &Told, roll: Option<usize>, telling: Telling) {
        let line = &told.line;
        match telling {
            Telling::Beat(text) => self.add(told, text),
            Telling::Roll(sentence) if !self.rolls.contains_key(&roll) => {
                let place = self.push(Beat { sentences: vec![sentence], secret: false });
                self.rolls.insert(roll, place);
            }
            Telling::Consequence(text) => match self.roll_beat(roll).filter(|_| !line.secret) {
                Some(beat) => beat.sentences.push(Sentence::new(text, line.tone == Tone::Moment)),
                None => self.add(told, text),
            },
            Telling::Ability(who, text) => {
                self.ability = Some(line.entry);
                self.push(Beat {
                    secret: line.secret || !self.presenter.is_open(who),
                    ..Beat::new(text)
                });
            }
            Telling::Boon(text) if self.ability != Some(line.entry) && !self.has_told(&text) => {
                self.add(told, text);
            }
            Telling::Setting(id, name) if self.setting.iter().all(|(other, _)| *other != id) => {
                self.setting.push((id, name + if line.secret { " (secret)" } else { "" }));
            }
            Telling::AsLogged if line.tone > Tone::Bookkeeping => self.add(told, line.text.clone()),
            _ => {}
        }
    }

    fn add(&mut self, told: &Told, text: String) {
        self.push(Beat {
            sentences: vec![Sentence::new(text, told.line.tone == Tone::Moment)],
            secret: told.line.secret,
        });
    }

    fn roll_beat(&mut self, roll: Option<usize>) -> Option<&mut Beat> {
        let (block, beat) = *self.rolls.get(&roll)?;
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
