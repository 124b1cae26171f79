//! What can go in each blank of a [`super::Form`], for menus to offer and the prompt to complete.

use super::{
    Field, common, firefly::dice_of, names::try_find, parser::unquote, pool, quote, sheets,
    xx24 as terms,
};
use crate::{
    rules::{
        Character, Die, HouseRule, Id, Name, Role, RuleSet,
        firefly::{self, DIFFICULTIES, Effect, Growth, TraitKind, Trigger, Turn},
        xx24::{self, creation::PARTS},
    },
    view::{View, plural, sheet},
};

/// One answer on offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    pub label: String,
    pub detail: String,
    /// The answer as a command spells it.
    pub value: String,
}

/// What may be typed in place of a pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Nothing,
    /// A new name, which is quoted.
    Name,
    /// A piece of the command language, taken as it is.
    Line,
    /// The same, on as many lines as it needs.
    Text,
}

impl Pick {
    pub fn name(name: &str, detail: impl Into<String>) -> Self {
        Self { label: name.to_owned(), detail: detail.into(), value: quote(name) }
    }

    pub fn word(word: &str, detail: impl Into<String>) -> Self {
        Self { label: word.to_owned(), detail: detail.into(), value: word.to_owned() }
    }
}

impl Field {
    /// `earlier` are the answers so far. The first of them is usually whom the command is about.
    pub fn offer(&self, view: &View, earlier: &[String]) -> (Vec<Pick>, Input) {
        let named = view.cast.iter().map(|it| (it.name().to_string(), it)).collect();
        let who = earlier.first().and_then(|typed| try_find(typed, named).ok().flatten());
        let [second, third] =
            [1, 2].map(|place| earlier.get(place).map(|it| unquote(it)).unwrap_or_default());
        let first = earlier.first().map_or("", String::as_str);
        self.offer_to(&Asking { view, who, first, second: &second, third: &third })
    }

    /// Whether a command about `who` could get past this blank.
    pub fn can_answer_for(&self, view: &View, who: &Character) -> bool {
        let asking = Asking { view, who: Some(who), first: who.name(), second: "", third: "" };
        self.optional || self.offer_to(&asking) != (Vec::new(), Input::Nothing)
    }

    /// What leaving the blank out comes to.
    pub fn when_skipped(&self) -> &'static str {
        match &*self.slot {
            "reroll" => "the lowest die",
            "place" => "all the dice",
            "difficulty" => "the usual: challenging",
            "again|" => "no, it has been tried this scene",
            "size" => "the usual: d6, or a step up",
            _ => "(none)",
        }
    }

    fn offer_to(&self, asking: &Asking<'_>) -> (Vec<Pick>, Input) {
        let slot = self.slot.as_str();
        match slot {
            "name" => (Vec::new(), Input::Name),
            "text" => (Vec::new(), Input::Text),
            "line" | "faces" | "number" => (Vec::new(), Input::Line),
            "again|" if !asking.has_tried() => (Vec::new(), Input::Nothing),
            _ if slot.contains('|') => {
                (words(slot.split('|').filter(|word| !word.is_empty())), Input::Nothing)
            }
            _ if slot.starts_with(char::is_uppercase) => {
                (asking.facts(|fact| fact.section == slot), Input::Nothing)
            }
            _ => (asking
                .people(slot)
                .or_else(|| asking.things(slot))
                .map(|picks| (picks, Input::Nothing)))
            .or_else(|| asking.open(slot))
            .unwrap_or((Vec::new(), Input::Nothing)),
        }
    }
}

struct Asking<'a> {
    view: &'a View,
    who: Option<&'a Character>,
    first: &'a str,
    second: &'a str,
    third: &'a str,
}

impl Asking<'_> {
    /// Slots that name a character.
    fn people(&self, slot: &str) -> Option<Vec<Pick>> {
        let (view, gm) = (self.view, || Pick::word("gm", "the GM"));
        let everyone_waited = view.turn().is_none_or(|turn| turn.waiting.is_empty());
        let can_go = |it: &Character| {
            let is_free =
                view.turn_of(it.id).is_none_or(|turn| turn == Turn::Waiting) || everyone_waited;
            it.is_active() && is_free && !it.role().is_ship() && (it.is_here() || !it.is_player())
        };
        Some(match slot {
            "who" => self.cast(|_| true),
            "other" => self.cast(|it| Some(it.id) != self.who.map(|who| who.id)),
            "pc" | "payer" => self.cast(Character::is_player),
            "npc" => self.cast(|it| !it.role().is_open()),
            "ship" => self.cast(|it| it.role().is_ship()),
            "next" => self.cast(can_go),
            "side" => [self.cast(Character::is_active), vec![gm()]].concat(),
            "purse" => [self.cast(Character::is_player), vec![gm()]].concat(),
            "roller" => {
                let sides = view.roll.iter().flat_map(|roll| roll.sides.iter().rev());
                sides
                    .map(|side| {
                        side.who.map_or_else(gm, |_| Pick::name(&side.name, side.verb.clone()))
                    })
                    .collect()
            }
            _ => return None,
        })
    }

    /// Slots that name one of a closed list.
    fn things(&self, slot: &str) -> Option<Vec<Pick>> {
        let view = self.view;
        let named =
            |named: Vec<(String, Id)>| named.iter().map(|(name, _)| Pick::name(name, "")).collect();
        let item = |name: &Name| self.who.and_then(|who| xx24::sheet(who).item(name));
        let does = |effect| self.trigger().is_some_and(|(_, it)| it.effects.contains(&effect));
        Some(match slot {
            "die" => words(Die::ALL.map(Die::word)),
            "size" => words(Die::ALL.map(Die::word).into_iter().skip(1)),
            "difficulty" => {
                DIFFICULTIES.iter().map(|(name, die)| Pick::word(name, die.word())).collect()
            }
            "hero" => words(
                self.who
                    .iter()
                    .flat_map(|who| &firefly::standing(who).hero_dice)
                    .map(|die| die.word()),
            ),
            "part" => self.facts(|_| true),
            "rated" => self.facts(|fact| fact.die.is_some()),
            "trigger" => self
                .triggers()
                .map(|(_, it)| Pick::name(&it.name, sheet::trigger_tags(it).join(", ")))
                .collect(),
            "ease" => {
                let owner = Asking {
                    who: self.trigger().and_then(|(owner, _)| view.cast.get(owner)),
                    ..*self
                };
                owner.facts(|fact| fact.section == "Complications" && does(Effect::Ease))
            }
            "unbroken" => {
                let whole = |fact: &sheet::Fact| {
                    item(&fact.name).filter(|it| fact.section == "Items" && !it.is_broken())
                };
                let armour = self.facts(|fact| whole(fact).is_some_and(|it| it.breaks.is_some()));
                let others = self.facts(|fact| whole(fact).is_some_and(|it| it.breaks.is_none()));
                [
                    armour,
                    others,
                    self.facts(|fact| fact.section == "Defences" && fact.detail.is_empty()),
                ]
                .concat()
            }
            "damaged" => self.facts(|fact| match fact.section {
                "Defences" => !fact.detail.is_empty(),
                section => section == "Items" && item(&fact.name).is_some_and(|it| it.damage > 0),
            }),
            "supply" => self.facts(|fact| {
                fact.section == "Items" && item(&fact.name).is_some_and(|it| it.supply.is_some())
            }),
            "place" => self.places(),
            "reroll" => Some(self.places()).filter(|_| does(Effect::RerollDie)).unwrap_or_default(),
            "kind" if view.rules() == RuleSet::Firefly => {
                words(TraitKind::ALL.map(TraitKind::word).into_iter().chain(["asset", "episode"]))
            }
            "kind" => words([
                "skill",
                "item",
                "trait",
                "behaviour",
                "quirk",
                "defence",
                "risk",
                "function",
            ]),
            "role" => common::roles(view.rules())
                .iter()
                .map(|&(word, role)| Pick::word(word, sheet::role(role, view.rules())))
                .collect(),
            "specialty" => PARTS.specialties.iter().map(package).collect(),
            "origin" => PARTS.origins.iter().map(package).collect(),
            "clock" => view
                .clocks
                .iter()
                .map(|it| Pick::name(&it.name, format!("{}/{}", it.filled, it.segments)))
                .collect(),
            "table" => common::table_names(view).iter().map(|name| Pick::name(name, "")).collect(),
            "plan" => named(common::plans(view)),
            "thing" => named(common::things(view)),
            "listed" => view
                .safety
                .out_of_bounds
                .iter()
                .chain(&view.safety.off_screen)
                .map(|it| Pick::name(it, ""))
                .collect(),
            "ruling" => view
                .rulings
                .iter()
                .map(|it| Pick { value: it.id.to_string(), ..Pick::word(&it.text, "") })
                .collect(),
            "rule" => HouseRule::of(view.rules())
                .iter()
                .map(|rule| Pick::word(rule.name(), rule.help()))
                .collect(),
            "value" => {
                let rule = HouseRule::of(view.rules())
                    .iter()
                    .find(|rule| rule.name() == self.first.trim());
                words(rule.into_iter().flat_map(|rule| [rule.value(false), rule.value(true)]))
            }
            "mark" => self.marked(|_| true),
            "hidden" => {
                [self.cast(|it| it.profile.hidden), self.veiled(true), self.marked(|secret| secret)]
                    .concat()
            }
            "shown" => [
                self.cast(|it| !it.is_player() && !it.profile.hidden),
                self.veiled(false),
                self.marked(|secret| !secret),
            ]
            .concat(),
            "entry" => {
                let mut lines: Vec<_> = view.log.iter().rev().collect();
                lines.dedup_by_key(|line| line.entry);
                lines
                    .iter()
                    .skip(1)
                    .map(|it| Pick { value: it.entry.to_string(), ..Pick::word(&it.text, "") })
                    .collect()
            }
            _ => return None,
        })
    }

    /// Slots that take anything, and suggest something.
    fn open(&self, slot: &str) -> Option<(Vec<Pick>, Input)> {
        let view = self.view;
        let names =
            |names: &[Name]| names.iter().map(|name| Pick::name(name, "")).collect::<Vec<_>>();
        Some(match slot {
            "harm" => (self.facts(|fact| fact.section == "Complications"), Input::Name),
            "amount" => (words(["+1", "-1", "+2", "0"]), Input::Line),
            "segments" => (words(["4", "6", "8"]), Input::Line),
            "verdict" => (words(["keep", "drop"]), Input::Line),
            "tags" => (
                words(["bulky", "superior", "supply", "breaks 1", "cost 0", "cost 2"]),
                Input::Line,
            ),
            "player" => {
                let players: std::collections::BTreeSet<_> =
                    view.cast.iter().filter_map(|it| it.profile.player.clone()).collect();
                (names(&Vec::from_iter(players)), Input::Name)
            }
            "skill" => {
                let all = if view.rules() == RuleSet::Firefly {
                    sheets::firefly_skills(view)
                } else {
                    PARTS.skills.clone()
                };
                let mut picks = self.facts(|fact| fact.section == "Skills");
                picks.extend(
                    names(&all)
                        .into_iter()
                        .filter(|it| !picks.iter().any(|own| own.label == it.label))
                        .collect::<Vec<_>>(),
                );
                (picks, Input::Name)
            }
            "gear" => (
                PARTS
                    .gear
                    .iter()
                    .map(|(name, tags)| Pick::name(name, gear_detail(name, *tags)))
                    .collect(),
                Input::Name,
            ),
            "gift" => (
                [self.facts(|fact| fact.section == "Items"), words(["1 credit", "2 credits"])]
                    .concat(),
                Input::Line,
            ),
            "upgrade" => (
                PARTS
                    .functions
                    .iter()
                    .filter(|(name, _)| name.is(self.second))
                    .flat_map(|(_, it)| names(it))
                    .collect(),
                Input::Name,
            ),
            "extras" => {
                let specialty = PARTS.specialties.iter().filter(|it| it.name.is(self.second));
                let packages = || {
                    specialty
                        .clone()
                        .chain(PARTS.origins.iter().filter(|it| it.name.is(self.third)))
                };
                let items = packages()
                    .flat_map(|it| &it.one_of)
                    .map(|item| Pick::name(item, "take one of these"));
                let invents = packages().any(|it| it.traits > 0);
                let traits = PARTS
                    .alien_traits
                    .iter()
                    .filter(|_| invents)
                    .map(|it| Pick::name(it, "or invent a trait"));
                (items.chain(traits).collect(), if invents { Input::Name } else { Input::Nothing })
            }
            "refaces" if self.trigger().is_some_and(|(_, it)| it.rerolls()) => {
                (Vec::new(), Input::Line)
            }
            "pay" if view.house.contains(&HouseRule::AdvancePays) => (Vec::new(), Input::Line),
            "pool" => (
                pool::offers(view, self.who).iter().map(|(name, _)| Pick::name(name, "")).collect(),
                Input::Line,
            ),
            "terms" => {
                let roller =
                    self.who.or_else(|| view.cast.get(view.roll.as_ref()?.sides.first()?.who?));
                (
                    roller
                        .into_iter()
                        .flat_map(terms::terms)
                        .map(|(name, _)| Pick::name(&name, ""))
                        .collect(),
                    Input::Line,
                )
            }
            "growth" => (self.who.map(|who| growths(view, who)).unwrap_or_default(), Input::Line),
            _ => return None,
        })
    }

    /// Those on stage first.
    fn cast(&self, wanted: impl Fn(&Character) -> bool) -> Vec<Pick> {
        let mut cast: Vec<&Character> = self.view.cast.iter().filter(|it| wanted(it)).collect();
        cast.sort_by_key(|it| (!it.is_here() || !it.is_active(), it.role() != Role::Player));
        cast.into_iter().map(|it| Pick::name(it.name(), sheet::about(it))).collect()
    }

    fn facts(&self, wanted: impl Fn(&sheet::Fact) -> bool) -> Vec<Pick> {
        let facts =
            self.who.map(sheet::facts).unwrap_or_default().into_iter().filter(|fact| wanted(fact));
        facts
            .map(|it| {
                Pick::name(
                    &it.name,
                    format!("{} {}", it.die.map_or("", Die::word), it.detail).trim(),
                )
            })
            .collect()
    }

    /// Whether the complication that the second answer names has had its recovery roll.
    fn has_tried(&self) -> bool {
        self.who
            .iter()
            .flat_map(|who| &firefly::standing(who).complications)
            .any(|it| it.tried && it.name.is(self.second))
    }

    fn triggers(&self) -> impl Iterator<Item = (Id, &Trigger)> {
        self.who.into_iter().flat_map(|who| firefly::triggers(who, &self.view.cast))
    }

    /// The trigger that the second answer names, with its owner.
    fn trigger(&self) -> Option<(Id, &Trigger)> {
        self.triggers().find(|(_, it)| it.name.is(self.second))
    }

    fn places(&self) -> Vec<Pick> {
        let first = || {
            self.view
                .roll
                .iter()
                .flat_map(|roll| &roll.sides)
                .next()
                .map_or(&[][..], |side| &side.dice)
        };
        let dice = if self.view.rules() == RuleSet::Firefly {
            dice_of(self.view, self.who.map(|who| who.id))
        } else {
            first()
        };
        (1..)
            .zip(dice)
            .map(|(place, it)| Pick { value: format!("{place}"), ..Pick::word(&it.long(), "") })
            .collect()
    }

    fn veiled(&self, secret: bool) -> Vec<Pick> {
        let clocks = self
            .view
            .clocks
            .iter()
            .filter(|it| it.secret == secret)
            .map(|it| Pick::name(&it.name, "clock"));
        clocks
            .chain(
                self.view
                    .scene_traits()
                    .iter()
                    .filter(|it| it.secret == secret)
                    .map(|it| Pick::name(&it.name, "scene trait")),
            )
            .collect()
    }

    fn marked(&self, wanted: impl Fn(bool) -> bool) -> Vec<Pick> {
        let lines = self.view.log.iter().rev().filter(|line| wanted(line.secret));
        lines
            .filter_map(|line| {
                Some(Pick { value: line.mark?.to_string(), ..Pick::word(&line.text, "") })
            })
            .collect()
    }
}

fn words<'w>(words: impl IntoIterator<Item = &'w str>) -> Vec<Pick> {
    words.into_iter().map(|word| Pick::word(word, "")).collect()
}

fn package(package: &xx24::creation::Package) -> Pick {
    let skills = package.skills.iter().map(|it| format!("{} {}", it.name, it.die));
    let increases = (package.increases > 0)
        .then(|| plural(package.increases as usize, "skill increase", "skill increases"));
    let traits = (package.traits > 0).then(|| format!("{} traits to invent", package.traits));
    let gives: Vec<String> = skills
        .chain(increases)
        .chain(traits)
        .chain(package.items.iter().map(Name::to_string))
        .collect();
    Pick::name(&package.name, gives.join(", "))
}

fn gear_detail(name: &Name, tags: xx24::Tags) -> String {
    [
        vec![format!("₡{}", tags.cost.unwrap_or(1))],
        sheet::item_tags(&xx24::Item::new(name.clone(), tags)),
    ]
    .concat()
    .join(", ")
}

/// The steps of advancement that need no new name, each with its price.
fn growths(view: &View, who: &Character) -> Vec<Pick> {
    let (sheet, standing) = (firefly::sheet(who), firefly::standing(who));
    let assets = standing
        .assets
        .iter()
        .map(|it| &it.name)
        .chain(sheet.of_kind(TraitKind::Signature).map(|it| &it.name));
    let mut all: Vec<(&str, Vec<Name>, Growth)> =
        assets.map(|it| ("signature", vec![it.clone()], Growth::Signature(it.clone()))).collect();
    all.extend(
        sheet
            .triggers
            .iter()
            .map(|it| ("trigger", vec![it.name.clone()], Growth::Trigger(it.name.clone()))),
    );
    all.extend(
        sheets::firefly_skills(view)
            .into_iter()
            .map(|it| ("skill", vec![it.clone()], Growth::Skill(it))),
    );
    for (up, back) in sheet
        .of_kind(TraitKind::Attribute)
        .flat_map(|up| sheet.of_kind(TraitKind::Attribute).map(move |back| (up, back)))
    {
        all.push((
            "attribute",
            vec![up.name.clone(), back.name.clone()],
            Growth::Attribute { up: up.name.clone(), back: back.name.clone() },
        ));
    }
    all.sort_by_key(|(.., growth)| growth.cost(sheet, standing));
    let priced = all.into_iter().filter_map(|(kind, names, growth)| {
        let spell = |spell: fn(&str) -> String| {
            format!("{kind} {}", names.iter().map(|it| spell(it)).collect::<Vec<_>>().join(", "))
        };
        Some(Pick {
            label: spell(str::to_owned),
            detail: plural(growth.cost(sheet, standing)?, "episode", "episodes"),
            value: spell(quote),
        })
    });
    priced.collect()
}
