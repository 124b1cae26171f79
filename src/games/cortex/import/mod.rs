//! What the lines of a Cortex sheet mean.

mod game;
mod harm;
mod sets;
mod toolkit;
mod traits;
mod trigger;

use sets::Set;
pub use sets::Sets;
use trigger::is_hinder;

use std::mem::replace;

use super::{Asset, Boost, FireflySet, GuideEntry, HarmKind, Sheet, Source, Standing, Trait};
use crate::{
    exchange::import::{
        ImportKind,
        field::Field::{self, *},
        list::{ALL_READ, Layout, Leftovers, ListItem, first_item, items, rated, read_each},
        markup::SourceLine,
        names::is_name_like,
        stats::{Passage, StatsReader},
        syntax::{any_die, is_among, number, parse_name, split_head, unquote, words},
    },
    table::{Die, Id, Name, Role, Stats, fold, lexer::Syntax, limits, prose::mentions_secret},
};
use FireflySet::{Attribute, Distinction, Signature};
use trigger::{Tagged, modifier, span};

pub struct CortexReader {
    sets: Sets,
    /// The set of the heading above, which the game does not know.
    other_set: Option<Set>,
    sheet: Sheet,
    standing: Standing,
    triggers: Vec<Tagged>,
    points: Option<u32>,
    above: Option<TraitAbove>,
    /// Nothing but a comma set two distinctions apart.
    has_cut_at_comma: bool,
}

/// The trait that the lines under it belong to.
struct TraitAbove {
    kind: FireflySet,
    name: Name,
    depth: usize,
    is_rated: bool,
    has_hinder: bool,
}

impl StatsReader for CortexReader {
    fn knows(&self, field: Field) -> bool {
        (Attributes..=Mob).contains(&field) || field >= Stress
    }

    fn read(&mut self, passage: Passage) -> Leftovers {
        let Passage { field, is_inline, line, text, .. } = passage;
        let Some(field) = field else { return self.unlabelled(passage) };
        self.other_set.take_if(|_| !field.is_subordinate());
        let set = self.sets.of_field(field);
        // A pack may call a set Assets, but only those of the scene say how long they last.
        let lasts = || first_item(text, Layout::List, true)?.tags().into_iter().find_map(span);
        let is_assets = |set: &Set| Field::of(&set.name) == Some(Assets) && lasts().is_some();
        let (field, set) =
            if set.as_ref().is_some_and(is_assets) { (Assets, None) } else { (field, set) };
        let is_track = || rated(text).is_some_and(|it| self.sets.book.track(it.head).is_some());
        match field {
            Triggers if is_inline || self.is_trigger(line, text) || rated(text).is_none() => {
                return self.trigger(line, text);
            }
            // A list with no heading of its own may follow any other.
            _ if field == Triggers
                || set.is_some()
                || !is_inline
                    && (self.starts_with_standard(text)
                        && !(matches!(field, Stress | Trauma) && is_track())
                        || field == Highlights && rated(text).is_some()) =>
            {
                return self.traits(set, passage);
            }
            Highlights => self.highlight(text)?,
            Points => self.points = Some(number(text).filter(|&it| it <= limits::POINTS)?),
            OwnDie => self.sheet.die = Some(any_die(text).filter(|_| self.sheet.die.is_none())?),
            Callback if fold(text) == "made" => self.standing.called_back = true,

            HeroDice => {
                let dice: Option<Vec<_>> = words(text).iter().map(|it| any_die(it)).collect();
                self.standing.hero_dice.extend(dice?);
            }
            Assets | Complications | Stress | Trauma | Boosts | Guide => {
                let layout = if is_inline { Layout::List } else { Layout::Described };
                let items = items(text, layout, field != Guide && field != Boosts)?;
                (is_inline || items.iter().all(|it| is_name_like(it.head))).then_some(())?;
                return match &items[..] {
                    // "Stress: d8", where there is one track.
                    [only] if only.head.is_empty() => self.in_play(field, only),
                    _ => read_each(&items, |it| self.in_play(field, it)),
                };
            }
            _ => return None,
        }
        ALL_READ
    }

    fn begin_section(&mut self) {
        (self.above, self.other_set) = (None, None);
    }

    fn longest_list(&self) -> usize {
        let Self { sheet, standing, .. } = self;
        let lists = [
            sheet.traits.len(),
            self.triggers.len(),
            standing.assets.len(),
            standing.complications.len(),
            standing.boosts.len(),
        ];
        sheet.traits.iter().map(|it| it.skills.len()).chain(lists).fold(0, usize::max)
    }

    /// Three is the usual number, so any other may come of a name such as "Big, Bad and Bald".
    fn doubt(&self) -> Option<&'static str> {
        let set = self.sets.of_kind(Distinction).name;
        let distinctions: Vec<&Trait> = self.sheet.in_set(&set).collect();
        let is_odd = match distinctions.len() {
            ..3 => distinctions.iter().any(|it| it.name.contains(" and ")),
            3 => false,
            _ => true,
        };
        (self.has_cut_at_comma && is_odd)
            .then_some("each comma was taken to end a distinction; quote a name that has one")
    }

    fn role(&self, stated: Option<Role>, kind: ImportKind) -> Role {
        let book = &self.sets.book;
        // One who is rated in a single set of a pack's, as in one line, is a minor character.
        let is_whole =
            || self.sheet.sets().iter().filter(|set| book.set(set).is_some()).count() > 1;
        let attributes: Vec<&Trait> = match book.is_prime() {
            true => self
                .sheet
                .traits
                .iter()
                .filter(|it| is_whole() || book.is_ship_trait(&it.name))
                .collect(),
            false => self.sheet.of_kind(Attribute).collect(),
        };
        stated.unwrap_or(match attributes[..] {
            [_, ..] if attributes.iter().all(|it| book.is_ship_trait(&it.name)) => Role::Ship,
            [] if kind != ImportKind::Npc => Role::Player,
            [] if self.sheet.traits.is_empty() && self.sheet.die.is_some() => Role::Extra,
            [] => Role::Minor,
            _ => Role::Player,
        })
    }

    fn stats(&self, name: &Name, role: Role, seen: &[Field], mob: Option<Id>) -> Stats {
        let mut sheet = Sheet { mob: mob.filter(|_| role == Role::Extra), ..self.sheet.clone() };
        // Only an extra is a die; anyone else with one beside their name has it as a trait.
        let has_room = sheet.find(name).is_none() && sheet.traits.len() < limits::LIST;
        if let Some(die) =
            sheet.die.take_if(|_| role == Role::Minor && has_room && !seen.contains(&Field::Role))
        {
            sheet.traits.insert(0, Trait::new(FireflySet::Trait, name.clone(), die));
        }
        sheet.arrange(&self.sets.book);
        sheet.triggers =
            self.triggers.iter().map(|it| it.finished(&sheet, &self.sets.book)).collect();
        let points = self.points.unwrap_or(Standing::new(role).points);
        Stats::Cortex { sheet, standing: Standing { points, ..self.standing.clone() } }
    }
}

impl CortexReader {
    pub fn new(sets: Sets) -> Self {
        let (other_set, sheet, standing, triggers, points, above) = Default::default();
        Self { sets, other_set, sheet, standing, triggers, points, above, has_cut_at_comma: false }
    }

    /// In Prime, any label or heading over traits is the name of a set.
    fn unlabelled(&mut self, passage: Passage) -> Leftovers {
        let Passage { line, text, ahead, .. } = passage;
        let is_heading = line.heading.is_some() || text.ends_with(':') && !line.bullet;
        let (label, list) = split_head(text).unwrap_or((text, ""));
        let is_exact = unquote(label).is_some();
        let is_label = self.sets.book.is_prime()
            && is_name_like(label)
            && rated(text).is_none()
            && (is_exact || self.sets.standard(label).is_none() && !mentions_secret(label));
        let set = parse_name(label).filter(|_| is_label).map(|name| self.sets.named(&name));
        let is_list = rated(list).is_some() && !self.mentions_rules(list);
        match set {
            Some(set) if !list.is_empty() && (is_exact || is_list) => {
                self.traits(Some(set), Passage { is_inline: true, text: list, ..passage })
            }
            Some(set)
                if is_heading
                    && list.is_empty()
                    && ahead.first().is_some_and(|it| rated(&it.text).is_some()) =>
            {
                (self.above, self.other_set) = (None, Some(set));
                ALL_READ
            }
            _ => {
                self.other_set.take_if(|_| is_heading && rated(text).is_none());
                self.traits(self.other_set.clone(), passage)
            }
        }
    }

    fn mentions_rules(&self, text: &str) -> bool {
        trigger::mentions_rules(text, &self.sets.book)
    }

    /// The skills that a bracket names, if it does nothing else. The table's own are in quotes.
    fn skills(&self, bracket: &str) -> Option<Vec<Name>> {
        let skill = |word| {
            self.sets.standard(word).map(|it| it.1).or_else(|| Name::new(&unquote(word)?).ok())
        };
        Syntax::Sheet.items(without_field(bracket, Highlights)).into_iter().map(skill).collect()
    }

    fn starts_with_standard(&self, text: &str) -> bool {
        first_item(text, Layout::Described, true).is_some_and(|it| {
            self.sets.standard(it.head).is_some() && (it.die.is_some() || !it.brackets.is_empty())
        })
    }

    /// Writes a trait. A second mention may add to the first, but never changes it.
    fn put(
        &mut self,
        set: &Set,
        name: Name,
        die: Option<Die>,
        mut skills: Vec<Name>,
    ) -> Option<()> {
        match self.sheet.traits.iter_mut().find(|old| old.name.is(&name)) {
            Some(old) if old.set.is(&set.name) && die.is_none_or(|die| die == old.die) => {
                skills.retain(|it| !old.skills.contains(it));
                old.skills.extend(skills);
            }
            Some(_) => return None,
            None => self.sheet.traits.push(Trait {
                set: set.name.clone(),
                name,
                die: die.or(set.die)?,
                skills,
            }),
        }
        Some(())
    }

    fn highlight(&mut self, text: &str) -> Option<()> {
        let owner = self.above.as_ref().filter(|it| it.kind == Distinction)?.name.clone();
        let mut named = Vec::new();
        for item in items(text, Layout::List, false)? {
            let name = item.name().filter(|it| is_name_like(it) && item.whole == item.head)?;
            named.extend(self.skills(&name.replace(" and ", ", ")).unwrap_or(vec![name]));
        }
        self.put(&self.sets.of_kind(Distinction), owner, None, named)
    }

    fn is_trigger(&self, line: &SourceLine, text: &str) -> bool {
        let (text, mark) = trigger::unmarked(line, text);
        let is_trait = rated(text).map(|it| fold(it.head)).is_some_and(|name| {
            !self.mentions_rules(&name)
                && !["spend ", "hinder", "step back"].iter().any(|it| name.starts_with(it))
        });
        let is_named_under =
            self.above.as_ref().is_some_and(|it| line.bullet && line.depth > it.depth)
                && split_head(text).is_some_and(|(name, _)| is_name_like(name));
        let is_worded = self.mentions_rules(text) || is_hinder(text);
        // In Prime it need belong to no trait, if it has a name.
        let stands_alone = self.sets.book.is_prime()
            && is_worded
            && split_head(text).is_some_and(|(name, _)| is_name_like(name));
        (self.owner().is_some() || stands_alone)
            && !is_trait
            && (mark.is_some() || is_named_under || is_worded)
    }

    fn trigger(&mut self, line: &SourceLine, text: &str) -> Leftovers {
        let (text, unlocked) = trigger::unmarked(line, text);
        let mut tagged = trigger::read(text, self.owner(), &self.sets.book)?;
        let new = &mut tagged.definition;
        if !is_hinder(text) || text.contains("(on ") || !new.tags.is_empty() {
            new.name = new
                .name
                .numbered(|name| self.triggers.iter().any(|it| it.definition.name.is(name)));
            new.locked |= unlocked == Some(false);
            self.triggers.push(tagged);
        } else {
            // A second one belongs to a distinction that was missed, and so does what follows it.
            self.above.take_if(|it| replace(&mut it.has_hinder, true));
        }
        ALL_READ
    }

    fn in_play(&mut self, field: Field, item: &ListItem) -> Leftovers {
        match field {
            Stress => return self.harm(HarmKind::Stress, item),
            Trauma => return self.harm(HarmKind::Trauma, item),
            Complications => return self.harm(HarmKind::Complication, item),
            _ => {}
        }
        let (name, die, standing) = (item.name()?, item.die.unwrap_or(Die::D6), &mut self.standing);
        match (field, &item.tags()[..]) {
            (Assets, tags @ ([] | [_])) if standing.asset(&name).is_none() => {
                let lasts = span(tags.first().unwrap_or(&"episode"))?;
                standing.assets.push(Asset { name, die, lasts });
            }
            (Boosts, [how, lasts, rest @ ..]) => {
                let source = match rest {
                    [] => None,
                    [from, marks @ ..] if marks.iter().all(|it| is_among(it, "price secret")) => {
                        let trigger = parse_name(from.strip_prefix("from ")?)?;
                        let [is_price, is_secret] =
                            ["price", "secret"].map(|it| marks.contains(&it));
                        Some(Source { is_price, is_secret, ..Source::own(trigger) })
                    }
                    _ => return None,
                };
                let (change, lasts) = (modifier(how)?, span(lasts)?);
                standing.boosts.push(Boost { name, change, lasts, source })
            }
            (Guide, tags @ ([] | ["spent"])) => {
                self.sheet.guide.push(GuideEntry { title: name, spent: !tags.is_empty() })
            }
            _ => return None,
        }
        self.above = None;
        Some(item.leftover().into_iter().collect())
    }

    /// The trait above, if it can have triggers.
    fn owner(&self) -> Option<Name> {
        let above = self.above.as_ref()?;
        matches!(above.kind, Distinction | Signature | FireflySet::Trait)
            .then(|| above.name.clone())
    }
}

fn without_field(text: &str, field: Field) -> &str {
    split_head(text).filter(|it| Field::of(it.0) == Some(field)).map_or(text, |it| it.1)
}
