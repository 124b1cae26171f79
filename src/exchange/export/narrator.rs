//! One scene told as a story: a roll with all its spending is one sentence, and bookkeeping is left
//! out.

use std::collections::HashMap;

use super::telling::{Beat, Block, Entrant, Occasion, Sentence, Telling};
use crate::{
    campaign::view::{Presenter, Rolls, Tone, WordedEvent, capital, list},
    table::{Event, Id, Presence, Role, RuleSet, StoryEvent},
};

struct Narrator<'a> {
    presenter: Presenter<'a>,
    blocks: Vec<Block>,
    setting: Vec<(Id, String)>,
    /// The block and the beat of each roll told so far, to which its consequences are added.
    rolls: HashMap<Option<usize>, (usize, usize)>,
    /// The entry of the latest ability.
    ability: Option<u64>,
    /// The same, of the latest aftermath.
    aftermath: Option<u64>,
    /// Sequels of a roll that has yet to be told.
    pending: Vec<Sentence>,
    /// The clocks and handouts that have been told of.
    marks: Vec<Id>,
}

pub fn narrate(presenter: Presenter<'_>, all: &[WordedEvent]) -> Vec<Block> {
    let (blocks, setting, rolls, marks) = Default::default();
    let mut narrator = Narrator {
        presenter,
        blocks,
        setting,
        rolls,
        ability: None,
        aftermath: None,
        pending: Vec::new(),
        marks,
    };
    let rolls = Rolls::of(all);
    for (place, (worded, &roll)) in all.iter().zip(&rolls.of_event).enumerate() {
        let whole = roll.map_or(&[][..], |roll| &rolls.all[roll]);
        let occasion =
            Occasion { worded, roll: whole, earlier: &all[..place], later: &all[place + 1..] };
        let entrants = entrants(presenter.campaign.rules(), &worded.event);
        if !entrants.is_empty() {
            narrator.push(Beat { entrants, ..Beat::default() });
        }
        let telling = presenter
            .campaign
            .rules()
            .game()
            .telling(presenter, occasion)
            .unwrap_or_else(|| narrator.common(worded));
        narrator.tell(occasion, roll, telling);
    }
    let Narrator { mut blocks, setting, .. } = narrator;
    let setting: Vec<String> = setting.into_iter().map(|(_, name)| name).collect();
    if !setting.is_empty() {
        blocks.insert(0, Block::Aside(setting.join(" · ")));
    }
    blocks
}

/// Those whom the event brings into view.
pub(super) fn entrants(rules: RuleSet, event: &Event) -> Vec<Entrant> {
    match *event {
        Event::Joined { who, role: Role::Player } => vec![Entrant::Recruit(who)],
        Event::Hid { who, hidden: false } | Event::Presence { who, presence: Presence::Here } => {
            vec![Entrant::Met(who)]
        }
        _ => rules.game().opponents(event).into_iter().map(Entrant::Met).collect(),
    }
}

impl Narrator<'_> {
    fn common(&mut self, worded: &WordedEvent) -> Telling {
        let WordedEvent { event, line, .. } = worded;
        match event {
            Event::Story(event) => self.story(event, line.secret),
            Event::Note { .. } => {
                self.block(Block::Note { text: line.text.clone(), secret: line.secret })
            }
            Event::Status { in_play: true, .. } => Telling::Consequence(line.text.clone()),
            // What is made up without a die is only an offer, such as a job that may be turned
            // down.
            Event::Drew { face: None, .. } => Telling::Nothing,
            Event::Drew { text, .. } if self.aftermath == Some(line.entry) && !line.secret => {
                if let Some(Block::Beats(beats)) = self.blocks.last_mut()
                    && let Some(aftermath) = beats.last_mut()
                {
                    aftermath.sentences.push(Sentence::new(capital(text), false));
                }
                Telling::Nothing
            }
            Event::Drew { table, text, .. } => Telling::Beat(format!("{table}: {text}")),
            Event::Clock { mark, name, filled, segments } if filled == segments => {
                Telling::Beat(format!("Time runs out: {}", self.presenter.thing(*mark, name)))
            }
            Event::Clock { mark, name, filled: 0, .. } if self.is_new(mark.id) => {
                Telling::Beat(format!("A clock starts: {}", self.presenter.thing(*mark, name)))
            }
            Event::Luck { .. } if self.presenter.is_gm() => Telling::AsLogged,
            Event::Clock { .. } | Event::Dice { .. } | Event::Luck { .. } => Telling::Nothing,
            Event::Joined { .. } | Event::Hid { .. } | Event::Ruling { .. } => Telling::Nothing,
            Event::Counted { .. } | Event::Session | Event::Rewound => Telling::Nothing,
            Event::RealDice { .. } => Telling::Nothing,
            _ => Telling::AsLogged,
        }
    }

    fn story(&mut self, event: &StoryEvent, secret: bool) -> Telling {
        match event {
            StoryEvent::Read { text, .. } => {
                self.block(Block::Aloud { text: text.to_string(), secret })
            }
            StoryEvent::HandedOut { mark, title, text, picture } if self.is_new(mark.id) => {
                let (title, text) = (title.to_string(), text.as_deref().unwrap_or_default().into());
                self.blocks.push(Block::Handout { title, text, secret });
                self.blocks.extend(picture.map(|picture| Block::Picture { picture, secret }));
                Telling::Nothing
            }
            &StoryEvent::Pictured { picture, .. } => self.block(Block::Picture { picture, secret }),
            StoryEvent::HandedOut { .. } => Telling::Nothing,
            StoryEvent::Split { who } => {
                let seen = who.iter().filter(|&&it| self.presenter.is_seen(it));
                let names: Vec<String> = seen.map(|&it| self.presenter.name(it).into()).collect();
                let verb = if names.len() == 1 { "splits" } else { "split" };
                Telling::Beat(format!("{} {verb} off from the others", list(&names)))
            }
            _ => Telling::AsLogged,
        }
    }

    fn tell(
        &mut self,
        Occasion { worded, roll: whole, .. }: Occasion<'_>,
        roll: Option<usize>,
        telling: Telling,
    ) {
        let line = &worded.line;
        match telling {
            Telling::Beat(text) => self.add(worded, text),
            Telling::Roll(sentence) if !self.rolls.contains_key(&roll) => {
                // Only the GM's copy can name someone who is hidden.
                let mut opponents = whole
                    .iter()
                    .flat_map(|it| self.presenter.campaign.rules().game().opponents(&it.event));
                let secret =
                    self.presenter.is_gm() && opponents.any(|it| !self.presenter.is_seen(it));
                let is_key = sentence.is_moment;
                let sentences = [sentence].into_iter().chain(self.pending.drain(..)).collect();
                let place = self.push(Beat {
                    sentences,
                    secret,
                    is_key,
                    is_only_dice: true,
                    ..Beat::default()
                });
                self.rolls.insert(roll, place);
            }
            Telling::Sequel(text) if !line.secret && !self.rolls.contains_key(&roll) => {
                self.pending.push(Sentence::new(text, false))
            }
            Telling::Aftermath(text) => {
                self.aftermath = Some(line.entry);
                self.add(worded, text);
            }
            Telling::Consequence(text) | Telling::Sequel(text) => {
                let is_moment = line.tone == Tone::Moment;
                match self.roll_beat(roll).filter(|beat| beat.secret || !line.secret) {
                    Some(beat) => {
                        beat.sentences.push(Sentence::new(text, is_moment));
                        beat.is_key |= is_moment;
                        beat.is_only_dice &= !matches!(
                            worded.event,
                            Event::Status { status: crate::table::Status::Dead, .. }
                        );
                    }
                    None => self.add(worded, text),
                }
            }
            Telling::Ability(who, text) => {
                self.ability = Some(line.entry);
                self.push(Beat {
                    secret: line.secret || !self.presenter.is_open(who),
                    ..Beat::new(text)
                });
            }
            Telling::Gain(text) if self.ability != Some(line.entry) && !self.has_told(&text) => {
                self.add(worded, text);
            }
            Telling::Setting(id, name) if self.setting.iter().all(|(other, _)| *other != id) => {
                self.setting.push((id, name + if line.secret { " (secret)" } else { "" }));
            }
            Telling::AsLogged if line.tone > Tone::Bookkeeping => {
                self.add(worded, line.text.clone())
            }
            _ => {}
        }
    }

    fn block(&mut self, block: Block) -> Telling {
        self.blocks.push(block);
        Telling::Nothing
    }

    fn is_new(&mut self, mark: Id) -> bool {
        let is_new = !self.marks.contains(&mark);
        self.marks.extend(is_new.then_some(mark));
        is_new
    }

    fn add(&mut self, worded: &WordedEvent, text: String) {
        let is_key = worded.line.tone == Tone::Moment;
        let sentences = vec![Sentence::new(text, is_key)];
        let is_clue = matches!(worded.event, Event::Story(StoryEvent::Found { .. }));
        self.push(Beat {
            sentences,
            secret: worded.line.secret,
            is_key,
            is_clue,
            ..Beat::default()
        });
    }

    fn roll_beat(&mut self, roll: Option<usize>) -> Option<&mut Beat> {
        let (block, beat) = *self.rolls.get(&roll)?;
        if let Block::Beats(beats) = &mut self.blocks[block] { beats.get_mut(beat) } else { None }
    }

    /// Whether one of the last few beats says this.
    fn has_told(&self, text: &str) -> bool {
        let Some(Block::Beats(beats)) = self.blocks.last() else { return false };
        let openings = beats.iter().rev().filter_map(|beat| beat.sentences.first());
        openings.take(8).any(|it| it.text.starts_with(text))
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
