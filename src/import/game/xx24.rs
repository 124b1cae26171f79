//! What the lines of a 2400 sheet mean.

use super::{Field::*, Name, Role, *};
use crate::rules::xx24::{
    Defence, Function, Hindrance, Item, Sheet, Standing, Stock,
    creation::{PARTS, usual_tags},
};

#[derive(Default)]
pub struct Xx24Reader {
    sheet: Sheet,
    standing: Standing,
    credits: Option<u32>,
}

impl StatsReader for Xx24Reader {
    fn knows(&self, field: Field) -> bool {
        matches!(field, Skills | Specialties | Traits) || field >= Origin
    }

    fn read(&mut self, passage: Passage) -> Leftovers {
        let Passage { field, line, text, role, .. } = passage;
        if let Some((name, upgrades)) = split_head(&line.text)
            && let Some(name) = self.function(name, role)
        {
            let is_basic = |it: &&str| is_nothing(it) || is_among(&fold(it), "basic standard");
            let upgrades = pieces(upgrades).into_iter().filter(|it| !is_basic(it)).map(parse_name);
            self.upgrade(name, upgrades.collect::<Option<_>>()?);
            return ALL_READ;
        }
        let join = |old: &Option<Text>| {
            Text::new(&format!("{}\n{}", old.as_deref().unwrap_or(""), literal(text))).ok()
        };
        match field {
            Some(Credits) => self.credits = Some(credits(text)?),
            Some(Advances) => {
                self.standing.advances = number(text).filter(|&it| it <= limits::POINTS)?
            }
            Some(Behaviour) => self.sheet.behaviour = Some(join(&self.sheet.behaviour)?),
            Some(Quirk) => self.sheet.quirk = Some(join(&self.sheet.quirk)?),
            Some(field) if !self.knows(field) => return None,
            _ if self.take_money(text) => {}
            _ => return self.list(passage),
        }
        ALL_READ
    }

    fn longest_list(&self) -> usize {
        let Sheet { skills, items, traits, defences, risks, functions, .. } = &self.sheet;
        let lists =
            [skills.len(), items.len(), traits.len(), defences.len(), risks.len(), functions.len()];
        let upgrades = functions.iter().map(|it| it.upgrades.len());
        lists
            .into_iter()
            .chain(upgrades)
            .chain([self.standing.hindrances.len()])
            .fold(0, usize::max)
    }

    fn role(&self, stated: Option<Role>, _: ImportKind) -> Role {
        let Sheet { skills, defences, risks, functions, .. } = &self.sheet;
        match stated {
            Some(Role::Minor | Role::Extra) => Role::Major,
            Some(role) => role,
            None if skills.is_empty() && !functions.is_empty() => Role::Ship,
            None if skills.is_empty() && defences.len() + risks.len() > 0 => Role::Major,
            None => Role::Player,
        }
    }

    /// A ship that gives no list of its functions has the usual ones, and hull armour.
    fn stats(&self, _: &Name, role: Role, seen: &[Field], _: Option<Id>) -> Stats {
        let (mut sheet, usual) = (self.sheet.clone(), Sheet::new(role));
        if !seen.contains(&Functions) {
            let has = |name: &Name| self.sheet.functions.iter().any(|it| it.name.is(name));
            sheet.functions.extend(usual.functions.into_iter().filter(|it| !has(&it.name)));
            let has_armour = sheet.items.iter().any(|it| fold(&it.name).starts_with("hull"));
            sheet.items.extend(usual.items.into_iter().filter(|_| !has_armour));
        }
        let credits = self.credits.unwrap_or(Standing::new(role).credits);
        Stats::Xx24 { sheet, standing: Standing { credits, ..self.standing.clone() } }
    }
}

impl Xx24Reader {
    /// The ship's function that this heads. Anyone can have weapons or equipment.
    fn function(&self, name: &str, role: Option<Role>) -> Option<Name> {
        let is_ship = role.is_some_and(Role::is_ship)
            || !self.sheet.functions.is_empty()
            || fold(name) == "comms";
        PARTS.functions.iter().map(|it| &it.0).find(|it| is_ship && it.is(name)).cloned()
    }

    fn list(&mut self, Passage { field, is_inline, line, text, .. }: Passage) -> Leftovers {
        let layout = match field {
            _ if is_inline => Layout::List,
            Some(Risks | Defences | Hindrances) if line.bullet => Layout::One,
            _ => Layout::Described,
        };
        // A list ends with its sentence.
        let stops = |&at: &usize| {
            text[at..].starts_with(". ") && without_full_stop(&text[..=at]).len() == at
        };
        let (text, after) =
            text.split_at(top_level(text).map(|it| it.0).find(stops).unwrap_or(text.len()));
        let items = items(text, layout, matches!(field, None | Some(Skills)))?;
        let is_listed = |it: &ListItem| match field {
            None => it.is_rated() && (!it.bare || is_skill(it.head)),
            _ => is_inline || line.bullet || (is_name_like(it.head) && it.rest.is_empty()),
        };
        let field = items.iter().all(is_listed).then(|| field.unwrap_or(Skills))?;
        let mut leftovers = read_each(&items, |it| match field {
            _ if self.take_money(it.whole) => ALL_READ,
            Skills if is_about_skills(it, text, is_inline) => None,
            _ => self.item(field, it),
        })?;
        leftovers.extend(after.get(2..).map(str::to_owned));
        Some(leftovers)
    }

    fn item(&mut self, field: Field, item: &ListItem) -> Leftovers {
        let (name, sheet) = (item.name()?, &mut self.sheet);
        let mut tags = item.tags();
        let mut take = |flag| tags.extract_if(.., |it| fold(it) == flag).count() > 0;
        match field {
            // To have a skill at all is to have it at d8.
            Skills => {
                let die = Some(item.die.unwrap_or(Die::D8)).filter(|&die| die >= Die::D8)?;
                sheet.skill(&name).is_none_or(|old| old.die == die).then_some(())?;
                sheet.put_skill(name, die);
            }
            Gear => {
                let usual = if item.is_exact() { Default::default() } else { usual_tags(&name) };
                let mut gear = Item::new(name, usual);
                let is_broken = take("broken");
                tags.retain(|tag| tag_item(&mut gear, tag).is_none());
                gear.damage = if is_broken { gear.breaks.unwrap_or(1) } else { gear.damage };
                sheet.carry(gear);
            }
            Hindrances if !self.standing.hindrances.iter().any(|it| it.name.is(&name)) => {
                let (usual, lasting) = (Hindrance::new(name), take("lasting"));
                let momentary = take("momentary") || (usual.momentary && !lasting);
                self.standing.hindrances.push(Hindrance { momentary, ..usual });
            }
            Defences if !sheet.defences.iter().any(|it| it.name.is(&name)) => {
                sheet.defences.push(Defence { name, broken: take("broken") });
            }
            Risks => sheet.risks.push(name),
            Traits | Specialties | Origin => sheet.traits.push(name),
            Functions => {
                let upgrades = tags
                    .drain(..)
                    .chain(pieces(item.rest))
                    .map(parse_name)
                    .collect::<Option<_>>()?;
                self.upgrade(name, upgrades);
                return ALL_READ;
            }
            Upgrades => {
                let offers = PARTS.functions.iter().find(|it| it.1.iter().any(|it| it.is(&name)));
                let function = tags.pop().and_then(parse_name).or(offers.map(|it| it.0.clone()))?;
                self.upgrade(function, vec![name]);
            }
            _ => return None,
        }
        Some(tags.into_iter().map(|tag| item.remark(tag)).chain(item.leftover()).collect())
    }

    fn upgrade(&mut self, name: Name, upgrades: Vec<Name>) {
        match self.sheet.functions.iter_mut().find(|old| old.name.is(&name)) {
            Some(old) => old.upgrades.extend(upgrades),
            None => self.sheet.functions.push(Function { name, upgrades }),
        }
    }

    /// Takes "₡3" or "3 credits", wherever it stands.
    fn take_money(&mut self, text: &str) -> bool {
        let found = credits(text).filter(|_| number(text).is_none() && self.credits.is_none());
        self.credits = self.credits.or(found);
        found.is_some()
    }
}

pub fn is_skill(text: &str) -> bool {
    let special = PARTS.specialties.iter().flat_map(|it| &it.skills).map(|skill| &skill.name);
    PARTS.skills.iter().chain(special).any(|skill| skill.eq_ignore_ascii_case(text))
}

/// Whether this part of a `list` is talk, or hides a die.
fn is_about_skills(item: &ListItem, list: &str, is_inline: bool) -> bool {
    let name = words(item.head);
    let is_talk =
        name.len() > 3 || name.iter().any(|it| is_among(it, "in at is has with and or a"));
    match item.die {
        _ if item.is_exact() => false,
        Some(_) => is_talk && !is_inline,
        None => {
            let is_aside = starts_small(item.whole)
                && list.starts_with(char::is_uppercase)
                && !is_skill(item.head);
            let hides_die = item.whole.ends_with(char::is_numeric)
                || words(item.whole).iter().any(|it| looks_like_die(it));
            is_talk || is_aside || hides_die
        }
    }
}

fn credits(text: &str) -> Option<u32> {
    let text = fold(text);
    let text = ["credits", "credit", "cr"]
        .iter()
        .find_map(|unit| text.strip_suffix(unit))
        .unwrap_or(&text);
    number(text.trim_matches(['₡', '¢', '$', ' '])).filter(|&credits| credits <= limits::CREDITS)
}

fn tag_item(item: &mut Item, tag: &str) -> Option<()> {
    let count = |word: &str| {
        meaning(word, "once one twice two thrice three", [1, 1, 2, 2, 3, 3]).or(word
            .trim_matches('x')
            .parse()
            .ok()
            .filter(|&it| it > 0))
    };
    let words = words(tag);
    let said = words
        .iter()
        .map(String::as_str)
        .filter(|word| !is_among(word, "can up to times x for defense defence"));
    match said.collect::<Vec<_>>()[..] {
        ["bulky"] => item.bulky = true,
        ["superior"] => item.superior = true,
        ["supply"] | ["limited"] | ["limited", "supply"] => item.supply = Some(Stock::Plenty),
        ["one" | "1", "use", "left"] | ["last", "use"] => item.supply = Some(Stock::LastUse),
        ["run", "out"] | ["out"] | ["empty"] => item.supply = Some(Stock::Out),
        ["break" | "breaks", times] | [times, "break" | "breaks", ..] => {
            item.breaks = Some(count(times)?)
        }
        ["damage", times] => item.damage = count(times)?,
        _ => return None,
    }
    Some(())
}
