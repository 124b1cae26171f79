//! What the lines of a 2400 sheet mean.

mod game;
mod gear;
mod skills;

pub use gear::{has_quantity, spell_tag};
pub use skills::is_skill;

use super::{Ability, Defence, Function, HeldDie, Hindrance, Sheet, Standing};
use crate::{
    exchange::import::{
        ImportKind,
        field::Field::{self, *},
        list::{ALL_READ, Layout, Leftovers, ListItem, first_item, items, read_each},
        names::{is_name_like, is_skill_name, small_words, without_full_stop},
        stats::{Passage, StatsReader},
        syntax::{
            is_among, is_nothing, literal, number, parse_name, split_head, starts_small, unquote,
            words,
        },
    },
    table::{Die, Id, Name, Packs, Role, Stats, Text, fold, lexer::Syntax, limits},
};

pub struct Xx24Reader {
    packs: Packs,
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
            let upgrades = Syntax::Sheet
                .items(upgrades)
                .into_iter()
                .filter(|it| !is_basic(it))
                .map(parse_name);
            self.upgrade(name, upgrades.collect::<Option<_>>()?);
            return ALL_READ;
        }
        let join = |old: &Option<Text>| {
            Text::new(&format!("{}\n{}", old.as_deref().unwrap_or(""), literal(text))).ok()
        };
        match field {
            Some(Credits) => self.credits = Some(self.credits_in(text)?),
            Some(Advances) => {
                self.standing.advances = number(text).filter(|&it| it <= limits::POINTS)?
            }
            Some(Behaviour) => self.sheet.behaviour = Some(join(&self.sheet.behaviour)?),
            Some(Quirk) => self.sheet.quirk = Some(join(&self.sheet.quirk)?),
            Some(PackDice) => {
                Syntax::Sheet.items(text).into_iter().try_for_each(|it| self.pack_die(it))?
            }
            None if self.pack_die(text).is_some() => {}
            Some(Abilities) if let Some(several) = described_apart(text) => {
                let each = several.into_iter().map(|text| {
                    self.list(Passage { text, ..passage }).unwrap_or(vec![text.to_owned()])
                });
                return Some(each.flatten().collect());
            }
            Some(field) if !self.knows(field) => return None,
            _ if self.take_money(text) => {}
            _ => return self.list(passage),
        }
        ALL_READ
    }

    fn longest_list(&self) -> usize {
        self.sheet.longest_list().max(self.standing.hindrances.len())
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
        let (mut sheet, usual) = (self.sheet.clone(), Sheet::new(&self.packs, role));
        for skill in &mut sheet.skills {
            skill.name = self.packs.skill_spelling(skill.name.clone());
        }
        if !seen.contains(&Functions) {
            let has = |name: &Name| self.sheet.functions.iter().any(|it| it.name.is(name));
            sheet.functions.extend(usual.functions.into_iter().filter(|it| !has(&it.name)));
            let has_armour = sheet.items.iter().any(|it| fold(&it.name).starts_with("hull"));
            sheet.items.extend(usual.items.into_iter().filter(|_| !has_armour));
        }
        let credits = self.credits.unwrap_or(Standing::new(&self.packs, role).credits);
        Stats::Xx24 { sheet, standing: Standing { credits, ..self.standing.clone() } }
    }
}

impl Xx24Reader {
    pub fn new(packs: Packs) -> Self {
        Self { packs, sheet: Sheet::default(), standing: Standing::default(), credits: None }
    }

    /// The ship's function that this heads. Anyone can have weapons or equipment.
    fn function(&self, name: &str, role: Option<Role>) -> Option<Name> {
        let is_ship = role.is_some_and(Role::is_ship)
            || !self.sheet.functions.is_empty()
            || fold(name) == "comms";
        self.packs.function(name).filter(|_| is_ship).map(|it| it.name.clone())
    }

    fn list(&mut self, Passage { field, is_inline, line, text, .. }: Passage) -> Leftovers {
        let layout = match field {
            Some(Abilities) => Layout::Described,
            _ if is_inline => Layout::List,
            Some(Risks | Defences | Hindrances) if line.bullet => Layout::One,
            _ => Layout::Described,
        };
        // A list ends with its sentence, but a description may have several.
        let is_described = layout == Layout::Described
            && matches!(field, Some(Abilities | Gear | Traits))
            && first_item(text, layout, false).is_some_and(|it| it.is_described());
        let stops = |&at: &usize| {
            !is_described
                && text[at..].starts_with(". ")
                && without_full_stop(&text[..=at]).len() == at
        };
        let (text, after) = text.split_at(
            Syntax::Sheet.top_level(text).map(|it| it.0).find(stops).unwrap_or(text.len()),
        );
        let items = items(text, layout, matches!(field, None | Some(Skills)))?;
        let is_listed = |it: &ListItem| match field {
            None => it.is_rated() && (!it.bare || is_skill(it.head)),
            Some(Abilities) if is_name_like(it.head) && !it.runs_on => true,
            _ => is_inline || line.bullet || (is_name_like(it.head) && it.rest.is_empty()),
        };
        let field = items.iter().all(is_listed).then(|| field.unwrap_or(Skills))?;
        if field == Risks && after.is_empty() && is_list_of_risks(&items) {
            let each = items.iter().map(|it| {
                let read = if it.is_secret() { None } else { self.item(field, it) };
                read.unwrap_or(vec![it.whole.to_owned()])
            });
            return Some(each.flatten().collect());
        }
        let mut leftovers = read_each(&items, |it| match field {
            _ if it.is_secret() => None,
            _ if self.take_money(it.whole) => ALL_READ,
            Skills if !it.is_exact() && self.pack_die(it.whole).is_some() => ALL_READ,
            Skills if !names_a_skill(it, text) => None,
            _ => self.item(field, it),
        })?;
        leftovers.extend(after.get(2..).map(str::to_owned));
        Some(leftovers)
    }

    fn item(&mut self, field: Field, item: &ListItem) -> Leftovers {
        let (name, sheet) = (item.name()?, &mut self.sheet);
        let mut tags = item.tags();
        let has_tags = !tags.is_empty();
        let mut take = |flag| tags.extract_if(.., |it| fold(it) == flag).count() > 0;
        match field {
            // To have a skill at all is to have it at d8.
            Skills => {
                let die = Some(item.die.unwrap_or(Die::D8)).filter(|&die| die >= Die::D8)?;
                sheet.skill(&name).is_none_or(|old| old.die == die).then_some(())?;
                sheet.put_skill(name, die);
            }
            Gear => {
                sheet.carry(gear::item(item, &self.packs)?);
                return ALL_READ;
            }
            Abilities => return self.ability(name, item),
            // A trait that does something is an ability.
            Traits if !is_nothing(item.rest) && !item.runs_on || has_tags => {
                return self.ability(name, item);
            }
            Hindrances if !self.standing.hindrances.iter().any(|it| it.name.is(&name)) => {
                let (usual, lasting) = (Hindrance::new(name), take("lasting"));
                let momentary = take("momentary") || (usual.momentary && !lasting);
                self.standing.hindrances.push(Hindrance { momentary, ..usual });
            }
            Defences if !sheet.defences.iter().any(|it| it.name.is(&name)) => {
                sheet.defences.push(Defence { name, broken: take("broken") });
            }
            // "bite (injury)" keeps its harm, which is read from a risk's words.
            Risks => {
                let is_harm =
                    |it: &mut &str| is_among(&words(it).join("-"), "death serious-injury injury");
                let harm = tags.extract_if(.., is_harm).next();
                sheet.risks.push(
                    harm.map_or(Some(name.clone()), |it| {
                        Name::new(&format!("{name} ({it})")).ok()
                    })?,
                );
            }
            Traits | Specialties | Origin => sheet.traits.push(name),
            Functions => {
                let (is_broken, text) = (take("broken"), unquote(item.rest));
                let rest = Syntax::Sheet.items(item.rest).into_iter().filter(|_| text.is_none());
                let upgrades = tags.drain(..).chain(rest).map(parse_name).collect::<Option<_>>()?;
                let function = self.upgrade(name, upgrades);
                function.broken = is_broken;
                let usual = function.text.take().filter(|_| !item.is_exact());
                function.text = text.and_then(|it| Text::new(&it).ok()).or(usual);
                return ALL_READ;
            }
            Upgrades => {
                let (packs, stated) = (&self.packs, tags.pop().and_then(parse_name));
                let offers = |listed: &[Name]| listed.iter().any(|it| it.is(&name));
                let carried = sheet.items.iter_mut().find(|item| match &stated {
                    Some(stated) => item.name.is(stated),
                    None => packs.listed_item(&item.name).is_some_and(|it| offers(&it.upgrades)),
                });
                let listed = packs.ship().functions.iter().find(|it| offers(&it.upgrades));
                let function = stated.or(listed.map(|it| it.name.clone()));
                match carried {
                    Some(carried) => carried.upgrades.push(name),
                    None => drop(self.upgrade(function?, vec![name])),
                }
            }
            _ => return None,
        }
        Some(tags.into_iter().map(|tag| item.remark(tag)).chain(item.leftover()).collect())
    }

    /// What the sheet leaves unsaid comes from the packs' ability of that name.
    fn ability(&mut self, name: Name, item: &ListItem) -> Leftovers {
        self.sheet.ability(&name).is_none().then_some(())?;
        let listed = self.packs.ability(&name).filter(|_| !item.is_exact());
        let mut ability = listed.map_or(Ability::named(name), |it| it.ability());
        let mut words = Vec::new();
        for bracket in &item.brackets {
            match bracket.strip_prefix("spent ").and_then(|it| it.parse().ok()) {
                Some(spent) => ability.spent = spent,
                None if ability.limit(bracket) => {}
                None => words.push(literal(bracket)),
            }
        }
        words.extend(Some(literal(item.rest)).filter(|it| !it.is_empty()));
        if !words.is_empty() {
            ability.text = Some(Text::new(&words.join("; ")).ok()?);
        }
        self.sheet.abilities.push(ability);
        ALL_READ
    }

    /// Takes "Dread d8", "Dread: d8" or "Dread d8 (step 2)", if the packs have such a die and size.
    fn pack_die(&mut self, text: &str) -> Option<()> {
        let stepped = text.strip_suffix(')').and_then(|text| text.rsplit_once(" (step "));
        let (text, step) = stepped.unwrap_or((text, "1"));
        let (name, size) = text.rsplit_once(' ')?;
        let rule = self.packs.die(&literal(name.trim_end_matches([':', ' '])))?;
        let size = size.trim_matches(['(', ')']);
        let place = (step.parse::<usize>().ok()?.checked_sub(1)?..rule.sizes.len())
            .find(|&place| rule.sizes[place].word().eq_ignore_ascii_case(size))?;
        self.standing.dice.retain(|it| it.name != rule.name);
        self.standing.dice.push(HeldDie { name: rule.name.clone(), die: rule.sizes[place], place });
        Some(())
    }

    fn upgrade(&mut self, name: Name, upgrades: Vec<Name>) -> &mut Function {
        let functions = &mut self.sheet.functions;
        let place = functions.iter().position(|old| old.name.is(&name)).unwrap_or_else(|| {
            functions.push(Function::new(&self.packs, name));
            functions.len() - 1
        });
        functions[place].upgrades.extend(upgrades);
        &mut functions[place]
    }

    fn credits_in(&self, text: &str) -> Option<u32> {
        let sign = Some(self.packs.money()).filter(|_| self.packs.has_money())?;
        credits(text.strip_prefix(sign).or(text.strip_suffix(sign)).unwrap_or(text).trim())
    }

    /// Takes "₡3" or "3 credits", wherever it stands.
    fn take_money(&mut self, text: &str) -> bool {
        let found =
            self.credits_in(text).filter(|_| number(text).is_none() && self.credits.is_none());
        self.credits = self.credits.or(found);
        found.is_some()
    }
}

/// A risk may be as long as a sentence, but "If cornered, it bites" is not two of them.
fn is_list_of_risks(items: &[ListItem]) -> bool {
    let is_clause = |item: &ListItem| {
        words(item.head).first().is_some_and(|word| is_among(word, "if when unless but or so then"))
    };
    items.len() == 1 || !items.iter().any(is_clause)
}

/// The parts of "Lucky - reroll a die; Tough - ignore a hit", if each has a name and a text.
fn described_apart(text: &str) -> Option<Vec<&str>> {
    let parts: Vec<&str> = Syntax::Sheet.split(text, ";").collect();
    let is_described = |part: &&str| {
        first_item(part, Layout::Described, false)
            .is_some_and(|it| !starts_small(it.head) && is_name_like(it.head) && it.is_described())
    };
    (parts.len() > 1 && parts.iter().all(is_described)).then_some(parts)
}

/// A known skill, or a short name. Small letters in a `list` of capitals are a remark, and with no
/// die it takes less to be one: a digit, or a known skill among other words.
fn names_a_skill(item: &ListItem, list: &str) -> bool {
    let (name, is_phrase) = (item.head, item.head.contains(' '));
    let is_remark = starts_small(name) && !starts_small(list);
    let is_doubtful = match item.die {
        Some(_) => is_remark && is_phrase,
        None => is_remark || small_words(name) > 2 || name.split(' ').any(is_skill),
    };
    let hides_die = item.die.is_none() && item.whole.contains(char::is_numeric);
    item.is_exact() || !hides_die && (is_skill(name) || is_skill_name(name) && !is_doubtful)
}

fn credits(text: &str) -> Option<u32> {
    let text = fold(text);
    let text = ["credits", "credit", "cr"]
        .iter()
        .find_map(|unit| text.strip_suffix(unit))
        .unwrap_or(&text);
    number(text.trim_matches(['₡', '¢', '$', ' '])).filter(|&credits| credits <= limits::CREDITS)
}
