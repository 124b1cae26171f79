//! What the lines of a 2400 sheet mean.

use super::{
    entry::{Entry, Layout, entries, is_name_like},
    label::{Label, is_xx24_skill},
    markup::Line,
    pending::{Place, Reading},
    syntax::{self, is_nothing, literal, pieces, split_once, words},
};
use crate::rules::{
    Die, Name, Role, Stats, Text, limits,
    xx24::{
        Defence, Function, Hindrance, Item, Sheet, Standing, Stock,
        creation::{PARTS, usual_tags},
    },
};

#[derive(Default)]
pub struct Reader {
    sheet: Sheet,
    standing: Standing,
    credits: Option<u32>,
}

impl Reader {
    pub fn knows(label: Label) -> bool {
        use Label::*;
        [Skills, Specialties, Traits, Origin, Gear, Credits, Advances, Hindrances].contains(&label)
            || [Behaviour, Quirk, Defences, Risks, Functions, Upgrades].contains(&label)
    }

    pub fn read(&mut self, place: Place, line: &Line, text: &str, role: Option<Role>) -> Reading {
        let is_inline = matches!(place, Place::After(_));
        let function =
            split_once(text, ':').filter(|(name, _)| !is_inline && self.is_function(name, role));
        if let Some((name, upgrades)) = function {
            return self.function(name, upgrades);
        }
        let join = |old: &Option<Text>| {
            Text::new(&format!("{}\n{}", old.as_deref().unwrap_or(""), literal(text))).ok()
        };
        match place.label() {
            Some(Label::Credits) => self.credits = Some(credits(text)?),
            Some(Label::Advances) => {
                self.standing.advances = syntax::number(text).filter(|&it| it <= limits::POINTS)?
            }
            Some(Label::Behaviour) => self.sheet.behaviour = Some(join(&self.sheet.behaviour)?),
            Some(Label::Quirk) => self.sheet.quirk = Some(join(&self.sheet.quirk)?),
            Some(label) if !Self::knows(label) => return None,
            _ if self.take_money(text) => {}
            label => return self.list(label, is_inline, line, text),
        }
        Some(Vec::new())
    }

    /// Whether this heads a ship's function. Anyone can have weapons or equipment.
    pub fn is_function(&self, name: &str, role: Option<Role>) -> bool {
        let is_ship = role.is_some_and(Role::is_ship) || !self.sheet.functions.is_empty();
        PARTS.functions.iter().any(|(it, _)| it.is(name))
            && (is_ship || name.eq_ignore_ascii_case("comms"))
    }

    pub fn function(&mut self, name: &str, upgrades: &str) -> Reading {
        let is_basic =
            |it: &&str| is_nothing(it) || matches!(&*it.to_lowercase(), "basic" | "standard");
        let upgrades = pieces(upgrades).into_iter().filter(|it| !is_basic(it)).map(syntax::name);
        let name = PARTS.functions.iter().find(|(it, _)| it.is(name))?.0.clone();
        self.upgrade(name, upgrades.collect::<Option<_>>()?);
        Some(Vec::new())
    }

    pub fn longest_list(&self) -> usize {
        let Sheet { skills, items, traits, defences, risks, functions, .. } = &self.sheet;
        let lists =
            [skills.len(), items.len(), traits.len(), defences.len(), risks.len(), functions.len()];
        let upgrades = functions.iter().map(|function| function.upgrades.len());
        lists.into_iter().chain(upgrades).chain([self.standing.hindrances.len()]).max().unwrap_or(0)
    }

    /// What a sheet that does not say looks like.
    pub fn role(&self) -> Role {
        let Sheet { skills, defences, risks, functions, .. } = &self.sheet;
        match skills[..] {
            [] if !functions.is_empty() => Role::Ship,
            [] if !defences.is_empty() || !risks.is_empty() => Role::Major,
            _ => Role::Player,
        }
    }

    /// A ship that gives no list of its functions has the usual ones, and hull armour.
    pub fn stats(&self, role: Role, lists_functions: bool) -> Stats {
        let (mut sheet, usual) = (self.sheet.clone(), Sheet::new(role));
        if !lists_functions {
            let has = |name: &Name| self.sheet.functions.iter().any(|it| it.name.is(name));
            sheet.functions.extend(usual.functions.into_iter().filter(|it| !has(&it.name)));
            let has_armour = sheet
                .items
                .iter()
                .any(|item| words(&item.name).first().is_some_and(|it| it == "hull"));
            sheet.items.extend(usual.items.into_iter().filter(|_| !has_armour));
        }
        let credits = self.credits.unwrap_or(Standing::new(role).credits);
        Stats::Xx24 { sheet, standing: Standing { credits, ..self.standing.clone() } }
    }

    fn list(&mut self, label: Option<Label>, is_inline: bool, line: &Line, text: &str) -> Reading {
        let is_phrase = line.bullet
            && matches!(label, Some(Label::Risks | Label::Defences | Label::Hindrances));
        let layout = match (is_inline, is_phrase) {
            (true, _) => Layout::List,
            (false, true) => Layout::One,
            (false, false) => Layout::Line,
        };
        let entries = entries(text, layout, matches!(label, None | Some(Label::Skills)))?;
        let is_listed = |entry: &Entry<'_>| match label {
            None => entry.is_rated() && (!entry.bare || is_xx24_skill(entry.written_name)),
            Some(_) => {
                is_inline
                    || line.bullet
                    || (is_name_like(entry.written_name) && entry.rest.is_empty())
            }
        };
        if !entries.iter().all(is_listed) {
            return None;
        }
        let (mut leftovers, mut understood) = (Vec::new(), false);
        for entry in &entries {
            let read = self.entry(label.unwrap_or(Label::Skills), entry);
            understood |= read.is_some();
            leftovers.extend(read.unwrap_or(vec![entry.whole.to_owned()]));
        }
        understood.then_some(leftovers)
    }

    fn entry(&mut self, label: Label, entry: &Entry<'_>) -> Reading {
        if self.take_money(entry.whole) {
            return Some(Vec::new());
        }
        let (name, sheet) = (entry.name()?, &mut self.sheet);
        let mut tags: Vec<&str> =
            entry.brackets.iter().flat_map(|bracket| pieces(bracket)).collect();
        let mut take =
            |flag: &str| tags.extract_if(.., |tag| tag.eq_ignore_ascii_case(flag)).count() > 0;
        match label {
            // To have a skill at all is to have it at d8.
            Label::Skills => {
                let die = Some(entry.die.unwrap_or(Die::D8)).filter(|&die| die >= Die::D8)?;
                let has_odd_number = entry.die.is_none()
                    && !entry.is_exact()
                    && entry.whole.ends_with(char::is_numeric);
                (!has_odd_number && sheet.skill(&name).is_none_or(|old| old.die == die))
                    .then_some(())?;
                sheet.put_skill(name, die);
            }
            Label::Gear => {
                let usual = if entry.is_exact() { Default::default() } else { usual_tags(&name) };
                let mut item = Item::new(name, usual);
                let is_broken = take("broken");
                tags.retain(|tag| tag_item(&mut item, tag).is_none());
                item.damage = if is_broken { item.breaks.unwrap_or(1) } else { item.damage };
                sheet.carry(item);
            }
            Label::Hindrances if !self.standing.hindrances.iter().any(|it| it.name.is(&name)) => {
                let (usual, lasting) = (Hindrance::new(name), take("lasting"));
                let momentary = take("momentary") || (usual.momentary && !lasting);
                self.standing.hindrances.push(Hindrance { momentary, ..usual });
            }
            Label::Defences if !sheet.defences.iter().any(|it| it.name.is(&name)) => {
                sheet.defences.push(Defence { name, broken: take("broken") });
            }
            Label::Risks => sheet.risks.push(name),
            Label::Traits | Label::Specialties | Label::Origin => sheet.traits.push(name),
            Label::Functions => {
                let upgrades = tags
                    .drain(..)
                    .chain(pieces(entry.rest))
                    .map(syntax::name)
                    .collect::<Option<_>>()?;
                self.upgrade(name, upgrades);
                return Some(Vec::new());
            }
            Label::Upgrades => {
                let offers = PARTS
                    .functions
                    .iter()
                    .find(|(_, offered)| offered.iter().any(|it| it.is(&name)));
                let function = tags
                    .pop()
                    .and_then(syntax::name)
                    .or(offers.map(|(function, _)| function.clone()))?;
                self.upgrade(function, vec![name]);
            }
            _ => return None,
        }
        Some(tags.into_iter().map(|tag| entry.remark(tag)).chain(entry.leftover()).collect())
    }

    fn upgrade(&mut self, name: Name, upgrades: Vec<Name>) {
        match self.sheet.functions.iter_mut().find(|old| old.name.is(&name)) {
            Some(old) => old.upgrades.extend(upgrades),
            None => self.sheet.functions.push(Function { name, upgrades }),
        }
    }

    /// Takes "₡3" or "3 credits", wherever it stands.
    fn take_money(&mut self, text: &str) -> bool {
        let found =
            credits(text).filter(|_| syntax::number(text).is_none() && self.credits.is_none());
        self.credits = self.credits.or(found);
        found.is_some()
    }
}

fn credits(text: &str) -> Option<u32> {
    let text = text.to_lowercase();
    let text = ["credits", "credit", "cr"]
        .iter()
        .find_map(|unit| text.strip_suffix(unit))
        .unwrap_or(&text);
    syntax::number(text.trim_matches(['₡', '¢', '$', ' ']))
        .filter(|&credits| credits <= limits::CREDITS)
}

fn tag_item(item: &mut Item, tag: &str) -> Option<()> {
    let count = |word: &str| match word {
        "once" | "one" => Some(1),
        "twice" | "two" => Some(2),
        "thrice" | "three" => Some(3),
        _ => word.trim_matches('x').parse::<u8>().ok().filter(|&count| count > 0),
    };
    let words = words(tag);
    let said = words
        .iter()
        .map(String::as_str)
        .filter(|word| !["can", "up", "to", "times", "x"].contains(word));
    match said.collect::<Vec<_>>()[..] {
        ["bulky"] => item.bulky = true,
        ["superior"] => item.superior = true,
        ["supply"] | ["limited"] | ["limited", "supply"] => item.supply = Some(Stock::Plenty),
        ["one" | "1", "use", "left"] | ["last", "use"] => item.supply = Some(Stock::LastUse),
        ["run", "out"] | ["out"] | ["empty"] => item.supply = Some(Stock::Out),
        ["break" | "breaks", times]
        | [times, "break" | "breaks"]
        | [times, "break" | "breaks", "left"] => {
            item.breaks = Some(count(times)?);
        }
        ["damage", times] => item.damage = count(times)?,
        _ => return None,
    }
    Some(())
}
