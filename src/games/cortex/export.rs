//! What is a Cortex game's own in each export.

use super::{
    Cortex, Definition, Event, FireflySet, Holding, HoldingKind, Member, Operation, PoolCause,
    Reroll, Rulebook, Sheet, Shown, Size, Stance, Standing, Trait, Trigger, Which,
    import::spell_trait,
    phrase, standard_spelling,
    view::{ContestRecord, modifier_words, trigger_tags, trigger_workings},
};
use crate::{
    campaign::view::{Presenter, WordedEvent, list},
    exchange::{
        export::{
            csv_row::CsvRow,
            game::GameExport,
            html_parts::{Escaped, SheetBlock, small},
            sheet_lines::{Lines, tagged},
            telling::{Occasion, Sentence, Telling},
        },
        import::{quoted, spell_name, spell_text},
    },
    table::{self, Character, Id, Name, Packs, PartKind},
};

impl GameExport for Cortex {
    fn telling(&self, presenter: Presenter<'_>, occasion: Occasion<'_>) -> Option<Telling> {
        Some(telling(presenter, occasion.worded.event.cortex()?, occasion))
    }

    fn opponents(&self, event: &crate::table::Event) -> Vec<Id> {
        event.cortex().map(opponents).unwrap_or_default()
    }

    fn roll_rows(&self, presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Vec<CsvRow> {
        roll_rows(presenter, roll)
    }

    fn finish_page(&self, blocks: &mut Vec<SheetBlock>, character: &Character) {
        if let Ok(member) = character.cortex() {
            finish_page(blocks, member.sheet);
        }
    }

    fn write_stats(
        &self,
        lines: &mut Lines,
        packs: &Packs,
        character: &Character,
        mobs: &mut Vec<Id>,
    ) {
        let Ok(Member { sheet, standing, .. }) = character.cortex() else { return };
        mobs.extend(sheet.mob.filter(|mob| !mobs.contains(mob)));
        lines.list("Mob", mobs.iter().position(|&it| Some(it) == sheet.mob).map(|it| it + 1));
        let stack = super::pack::Stack::from(packs.clone());
        write_sheet(lines, sheet, stack.rulebook(self.edition));
        write_standing(lines, standing, character.is_player());
    }
}

fn telling(presenter: Presenter<'_>, event: &Event, occasion: Occasion<'_>) -> Telling {
    let roll = occasion.roll;
    use Event::*;
    let name = |who: &Id| presenter.name(*who);
    let ailment = |bearer: &Id, name: &Name| presenter.ailment(*bearer, name, None);
    let is_recovering =
        |it: &&WordedEvent| matches!(it.event, table::Event::Cortex(Recovering { .. }));
    match event {
        // The dice may have fallen in an earlier sitting than the settling.
        Rolled { end: Stance::Raise, .. } | Settled { .. } => ContestRecord::of(roll)
            .map_or(Telling::Nothing, |record| {
                Telling::Roll(roll_sentence(presenter, &record, roll))
            }),
        Jinx { bearer, complication, .. } => Telling::Consequence(format!(
            "{} is left with {}",
            name(bearer),
            ailment(bearer, complication)
        )),
        Stayed { who, bearer, complication, .. } => {
            let bears = if who == bearer {
                "with".to_owned()
            } else {
                format!("and {} takes", name(bearer))
            };
            let ailment = ailment(bearer, complication);
            Telling::Consequence(format!("{} stays in, {bears} {ailment}", name(who)))
        }
        Opportunity { who, bearer, complication, die: None } => {
            let who = bearer.as_ref().unwrap_or(who);
            Telling::Consequence(format!("{} is rid of {}", name(who), ailment(who, complication)))
        }
        Complication { who, name: complication, die, .. } => {
            let (who, ailment) = (name(who), ailment(who, complication));
            let is_recovery = roll.iter().any(is_recovering);
            match die {
                None if is_recovery => Telling::Consequence(format!("{who} is rid of {ailment}")),
                None => Telling::Beat(format!("{who} is rid of {ailment}")),
                Some(_) if is_recovery => {
                    Telling::Consequence(format!("{who} is still troubled by {ailment}"))
                }
                Some(_) if !roll.is_empty() => {
                    Telling::Sequel(format!("{who} is left with {ailment}"))
                }
                Some(_) => Telling::Gain(format!("{who} is left with {ailment}")),
            }
        }
        Yielded { who, .. } => Telling::Consequence(format!("{} gives in", presenter.roller(*who))),
        Pool { mark, name, dice, cause } => {
            let name = presenter.thing(*mark, name);
            match cause {
                PoolCause::Worn if dice.is_empty() => {
                    Telling::Sequel(format!("{name} is overcome"))
                }
                PoolCause::Worn => Telling::Sequel(format!("{name} is worn down")),
                PoolCause::Gm => Telling::Setting(mark.id, name.to_owned()),
                _ => Telling::Nothing,
            }
        }
        Effect { .. } | Aimed { .. } | Answering { .. } => Telling::Nothing,
        SceneTrait { mark, name, .. } => {
            Telling::Setting(mark.id, presenter.thing(*mark, name).to_owned())
        }
        Fight { members } => {
            let foes = members.iter().filter(|&&it| presenter.is_seen(it));
            let foes: Vec<String> = foes.map(|it| name(it).into_owned()).collect();
            let with =
                if foes.is_empty() { String::new() } else { format!(" with {}", list(&foes)) };
            Telling::Beat(format!("A fight breaks out{with}"))
        }
        Asset { who, name: asset, .. } => {
            Telling::Gain(format!("{} makes use of {asset}", name(who)))
        }
        Triggered { who, name: trigger, .. }
            if presenter.reads(*who) && !is_in_roll_sentence(presenter, roll, *who) =>
        {
            Telling::Ability(*who, format!("{} uses {trigger}", name(who)))
        }
        Rolled { .. } | Changed { .. } | Kept { .. } | Hero { .. } | HighStakes { .. } => {
            Telling::Nothing
        }
        Triggered { .. } | Opportunity { .. } | HeroBanked { .. } => Telling::Nothing,
        Restaked { .. } | Read { .. } | Stalled | Beats { now: 1.., .. } | TimedEnded { .. } => {
            Telling::Nothing
        }
        Joined { .. } | Left { .. } | FightEnded | Grew { .. } | Callback { .. } => {
            Telling::Nothing
        }
        _ => Telling::AsLogged,
    }
}

fn opponents(event: &Event) -> Vec<Id> {
    match event {
        Event::Rolled { who, .. } => Vec::from_iter(*who),
        Event::Joined { who } => vec![*who],
        Event::Fight { members } => members.clone(),
        _ => Vec::new(),
    }
}

/// Whether a trigger of theirs is told in the roll's own sentence, and not by itself.
fn is_in_roll_sentence(presenter: Presenter<'_>, roll: &[&WordedEvent], user: Id) -> bool {
    presenter.is_open(user) && ContestRecord::of(roll).is_some_and(|it| it.tally.total.is_some())
}

/// Told from the side of whoever has a name.
fn roll_sentence(
    presenter: Presenter<'_>,
    record: &ContestRecord<'_>,
    roll: &[&WordedEvent],
) -> Sentence {
    let ContestRecord { stakes: defender, raise: actor, tally, .. } = record;
    let name = |who| {
        let side = [defender, actor].into_iter().find(|it| it.who == Some(who));
        side.and_then(|it| it.mob_name(presenter)).unwrap_or_else(|| presenter.name(who).into())
    };
    let (teller, verb) = match (actor.who, defender.who, tally.raised) {
        (Some(_), Some(foe), true) => (actor, format!("beats {}", name(foe))),
        (Some(foe), Some(_), false) => (defender, format!("holds off {}", name(foe))),
        (None, Some(_), true) => (defender, "is overcome".to_owned()),
        (None, Some(_), false) => (defender, "holds out".to_owned()),
        (_, None, true) => (actor, "succeeds".to_owned()),
        (_, None, false) => (actor, "falls short".to_owned()),
    };
    let has_won = std::ptr::eq(teller, actor) == tally.raised;
    let subject = teller.who.map_or("The attempt".to_owned(), name);
    let (mut means, mut odds_against) = (teller.means(presenter), Vec::new());
    let other = if std::ptr::eq(teller, actor) { defender } else { actor };
    for worded in roll {
        let table::Event::Cortex(Event::Triggered { who, name: trigger, .. }) = &worded.event
        else {
            continue;
        };
        let is_ours = other.who != Some(*who) && teller.who.is_some_and(|it| presenter.is_open(it));
        let words = if Some(*who) == teller.who {
            trigger.to_string()
        } else {
            format!("{}'s {trigger}", name(*who))
        };
        let listed = if is_ours { &mut means } else { &mut odds_against };
        listed.extend(
            (is_in_roll_sentence(presenter, roll, *who) && !listed.contains(&words))
                .then_some(words),
        );
    }
    let despite =
        (!odds_against.is_empty()).then(|| format!(", in the face of {}", list(&odds_against)));
    let text = match list(&means) {
        means if means.is_empty() => format!("{subject} {verb}"),
        means if has_won => format!("{subject} {verb} with {means}"),
        means => format!("{subject} tries {means}, but {verb}"),
    };
    let botcher = [defender, actor].into_iter().find(|side| side.is_botch()).and_then(|it| it.who);
    let flourish = match botcher {
        Some(who) if Some(who) == teller.who => " and makes a mess of it".to_owned(),
        Some(who) => format!(", and {} makes a mess of it", name(who)),
        None if tally.extraordinary && has_won => ", in style".to_owned(),
        None => String::new(),
    };
    Sentence::new(text + &despite.unwrap_or_default() + &flourish, botcher.is_some())
}

/// A row for each side.
fn roll_rows(presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Vec<CsvRow> {
    let Some(ContestRecord { stakes, raise, tally, beaten }) = ContestRecord::of(roll) else {
        return Vec::new();
    };
    let sides = [
        (stakes, "set", tally.stakes, tally.total, !tally.raised),
        (raise, "raise", tally.total.unwrap_or(0), Some(tally.stakes), tally.raised),
    ];
    let beaten = beaten.into_iter().map(|(side, total)| (side, "contest", total, None, false));
    let rows = beaten.chain(sides).filter_map(|(side, verb, total, against, wins)| {
        let heroes = || side.heroes.iter().copied();
        let names = side.pool.iter().map(|it| presenter.label(side.who, it));
        let dice = side.pool.iter().map(|it| it.die).chain(heroes().map(|(die, _)| die));
        let result = match against {
            _ if total == 0 => "botch",
            None => "",
            Some(_) if wins && tally.extraordinary => presenter.rulebook().edition.great_win(),
            Some(_) if wins => "won",
            Some(_) => "lost",
        };
        Some(CsvRow {
            who: presenter.roller(side.who).into_owned(),
            traits: names.chain(heroes().map(|_| "hero die".to_owned())).collect(),
            dice: dice.map(|die| die.sides()).collect(),
            faces: match side.shown? {
                Shown::Faces(faces) => {
                    faces.iter().copied().chain(heroes().map(|it| it.1)).collect()
                }
                Shown::Called(_) => Vec::new(),
            },
            total: total.into(),
            against,
            result: result.to_owned(),
            ..CsvRow::new(side.line?, verb)
        })
    });
    rows.collect()
}

/// Sets out the triggers and distinctions, and says what a skill that is not listed rolls.
fn finish_page(blocks: &mut [SheetBlock], sheet: &Sheet) {
    for block in blocks {
        let Some((part, first)) = &block.first else { continue };
        match (part, sheet.find(first).and_then(|it| FireflySet::named(&it.set))) {
            (PartKind::Trigger, _) => {
                (block.items, block.is_run) = (sheet.triggers.iter().map(on_page).collect(), false);
            }
            (PartKind::Trait, Some(FireflySet::Distinction)) => block.is_run = false,
            (PartKind::Trait, Some(FireflySet::Skill))
                if sheet.of_kind(FireflySet::Attribute).next().is_some() =>
            {
                block.items.push("<small>any other</small> <b class=\"die\">d4</b>".to_owned());
            }
            _ => {}
        }
    }
}

fn on_page(trigger: &Trigger) -> String {
    let text =
        trigger.text.as_ref().map(|text| format!("<br>{}", Escaped(text))).unwrap_or_default();
    let does = trigger_workings(trigger).filter(|_| trigger.does.is_corrected);
    let tags = small(&[trigger_tags(trigger), Vec::from_iter(does)].concat().join(", "));
    format!(
        "{} <b>{}</b>{tags}{text}",
        if trigger.locked { "○" } else { "●" },
        Escaped(&trigger.name)
    )
}

fn write_sheet(lines: &mut Lines, sheet: &Sheet, book: &Rulebook) {
    lines.list("Die", sheet.die);
    for set in sheet.sets() {
        lines.list(set, sheet.in_set(set).map(rated));
    }
    sheet.triggers.iter().for_each(|it| lines.list("Trigger", [trigger(it, sheet, book)]));
    lines.list(
        "Episode guide",
        sheet.guide.iter().map(|it| tagged(spell_name(&it.title), it.spent.then_some("spent"))),
    );
}

fn write_standing(lines: &mut Lines, standing: &Standing, is_player: bool) {
    let with_die = |name: &Name, die| format!("{} {die}", spell_name(name));
    lines.list("Plot points", Some(standing.points).filter(|&points| is_player || points > 0));
    lines.list("Hero dice", &standing.hero_dice);
    lines.list(
        "Assets",
        standing.assets.iter().map(|it| tagged(with_die(&it.name, it.die), [it.lasts.words()])),
    );
    let complications = standing.complications.iter();
    lines.list(
        "Complications",
        complications.map(|it| tagged(with_die(&it.name, it.die), it.tried.then_some("tried"))),
    );
    lines.list(
        "In effect",
        standing.boosts.iter().map(|it| {
            let from = it.source.iter().flat_map(|source| {
                let price = source.is_price.then(|| "price".to_owned());
                let secret = source.is_secret.then(|| "secret".to_owned());
                [format!("from {}", spell_name(&source.trigger))]
                    .into_iter()
                    .chain(price)
                    .chain(secret)
            });
            let tags = [modifier_words(&it.change, spell_name), it.lasts.words().to_owned()];
            tagged(spell_name(&it.name), tags.into_iter().chain(from))
        }),
    );
    for it in &standing.waiting {
        let words = format!("For the GM to apply, from {}: {}", it.label, phrase([&it.piece]));
        lines.list("Note", [spell_text(&words)]);
    }
    lines.list("Callback", standing.called_back.then_some("made"));
}

fn rated(it: &Trait) -> String {
    let is_standard =
        |skill: &Name| standard_spelling(skill).is_some_and(|(_, name)| name == *skill);
    let skills = it
        .skills
        .iter()
        .map(|skill| if is_standard(skill) { skill.to_string() } else { quoted(skill) });
    tagged(format!("{} {}", spell_trait(it), it.die), skills)
}

fn trigger(trigger: &Trigger, sheet: &Sheet, book: &Rulebook) -> String {
    let on = format!("on {}", trigger.on.as_deref().map_or("nothing".to_owned(), spell_name));
    let tags = [on]
        .into_iter()
        .chain(what_it_does(trigger, sheet, book))
        .chain(trigger.locked.then(|| "locked".into()));
    let text =
        trigger.text.as_ref().map(|text| format!(": {}", spell_text(text))).unwrap_or_default();
    tagged(spell_name(&trigger.name), tags) + &text
}

/// Only what the trigger's own words would not give back is spelt out.
fn what_it_does(trigger: &Trigger, sheet: &Sheet, book: &Rulebook) -> Vec<String> {
    let does = &trigger.does;
    if *does == trigger.as_written(sheet, book) {
        return Vec::new();
    }
    as_tags(trigger, sheet, book).unwrap_or_else(|| {
        let unread = does.unread.iter().map(|it| format!("leaves {}", quoted(it)));
        [format!("does {}", quoted(&does.words()))].into_iter().chain(unread).collect()
    })
}

/// Tags can name a trait that has left the sheet, which words cannot.
fn as_tags(trigger: &Trigger, sheet: &Sheet, book: &Rulebook) -> Option<Vec<String>> {
    let pieces = || trigger.does.pieces();
    let definition = |lasts| Definition {
        tags: pieces().map(|it| it.does.clone()).collect(),
        lasts,
        ..Definition::new(trigger.name.clone(), trigger.text.clone())
    };
    let mut candidates = [None, pieces().find_map(|it| it.lasts)].into_iter().map(definition);
    let definition = candidates.find(|it| it.read(sheet, book).does == trigger.does)?;
    let lasts = definition.lasts.map(|it| Some(format!("lasts {}", it.words())));
    definition.tags.iter().map(tag).chain(lasts).collect()
}

fn tag(operation: &Operation) -> Option<String> {
    use {HoldingKind::*, Operation::*};
    Some(match operation {
        Spend(points) => format!("cost {points}"),
        Make(Holding(Complication, Which::Named(name)), Size::Usual) => {
            format!("take {}", spell_name(name))
        }
        Make(Holding(Complication, Which::Named(name)), Size::Die(die)) => {
            format!("take {}", spell_name(&format!("{name} {die}")))
        }
        Make(Holding(Asset, Which::Named(name)), Size::Die(die)) => {
            format!("asset {} {die}", spell_name(name))
        }
        Change(traits, change) => format!("{} {}", change.word(), spell_name(traits.only()?)),
        Reroll(self::Reroll::Die) => "reroll die".to_owned(),
        Reroll(self::Reroll::Pool) => "reroll pool".to_owned(),
        Gain(1) => "gain point".to_owned(),
        Operation::Hero(Size::Die(die)) => format!("hero {die}"),
        _ if *operation == Operation::EASE => "ease".to_owned(),
        _ => return None,
    })
}
