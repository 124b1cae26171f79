//! What is 2400's own in each export.

use std::ptr;

use super::{
    Ability, Basis, Event, Fate, Function, HeldDie, Hindrance, Item, Member, Outcome, RiskDie,
    Sheet, Standing, Stock, Xx24,
    import::{has_quantity, spell_tag},
    view::{RiskRecord, phrases},
};
use crate::{
    campaign::view::{LogLine, Presenter, WordedEvent, list, plural},
    exchange::{
        export::{
            csv_row::CsvRow,
            game::GameExport,
            html_parts::SheetBlock,
            sheet_lines::{Lines, tagged},
            telling::{Occasion, Sentence, Telling},
        },
        import::{quoted, spell_name, spell_skill, spell_text},
    },
    table::{self, Character, Edit, Id, Name, Packs, Text},
};

/// Events within which a new name for a hindrance says what it was all along.
const REWORDING: usize = 20;

impl GameExport for Xx24 {
    fn telling(&self, presenter: Presenter<'_>, occasion: Occasion<'_>) -> Option<Telling> {
        Some(telling(presenter, occasion.worded.event.xx24()?, occasion))
    }

    fn opponents(&self, event: &crate::table::Event) -> Vec<Id> {
        Vec::from_iter(event.xx24().and_then(opponent))
    }

    fn roll_rows(&self, presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Vec<CsvRow> {
        Vec::from_iter(roll_row(presenter, roll))
    }

    fn check_row(&self, presenter: Presenter<'_>, worded: &WordedEvent) -> Option<CsvRow> {
        check_row(presenter, worded.event.xx24()?, &worded.line)
    }

    fn finish_page(&self, blocks: &mut Vec<SheetBlock>, _: &Packs, character: &Character) {
        let player = character.xx24().ok().filter(|member| member.is_player());
        blocks.extend(player.and_then(|member| advances(member.standing)));
    }

    fn write_stats(
        &self,
        lines: &mut Lines,
        packs: &Packs,
        character: &Character,
        _: &mut Vec<Id>,
    ) {
        let Ok(Member { sheet, standing, .. }) = character.xx24() else { return };
        write_sheet(lines, packs, sheet, character.role().is_ship());
        write_standing(lines, packs, standing, character.is_player());
    }
}

fn telling(presenter: Presenter<'_>, event: &Event, occasion: Occasion<'_>) -> Telling {
    let Occasion { worded, roll, later, .. } = occasion;
    use Event::*;
    let risk = RiskRecord::of(presenter, roll);
    let is_taken_back = |risk: &RiskRecord<'_>| !risk.sequels.iter().any(|&it| ptr::eq(it, worded));
    match event {
        Rolled { .. } => risk
            .and_then(|risk| roll_sentence(presenter, &risk))
            .map_or(Telling::Nothing, Telling::Roll),
        Withdrew { who } => {
            let risking = risk.and_then(|risk| risk.risking);
            let terms = match risking.as_deref() {
                Some(words) if phrases::is_noun(words) => phrases::risking(words),
                words => phrases::a_risk(words),
            };
            Telling::Beat(format!("{} thinks better of {terms}", presenter.name(*who)))
        }
        Hindered { who, name } => {
            let name = presenter.part(*who, as_reworded(*who, name, later));
            Telling::Consequence(format!("{} {}", presenter.name(*who), phrases::hindered(&name)))
        }
        Broke { .. } | Fated { .. } if risk.as_ref().is_some_and(is_taken_back) => Telling::Nothing,
        Broke { .. } | Fated { fate: Fate::Spared, .. } => {
            Telling::Consequence(worded.line.text.clone())
        }
        // The roll's own sentence says as much.
        Warned { .. } | Suffered { .. } => Telling::Nothing,
        Supply { stock: Stock::Plenty, .. } | LookedForWork { .. } => Telling::Nothing,
        Pushed { .. } | StoppedHelping { .. } | Resized { .. } | Undrawn { .. } | Unpaid => {
            Telling::Nothing
        }
        // Shopping, wages and training are no part of the story.
        Bought { .. } | Upgraded { .. } | Improved { .. } | Gave { item: None, .. } => {
            Telling::Nothing
        }
        Learned { .. } => Telling::Nothing,
        Bit { .. } => Telling::Aftermath(worded.line.text.clone()),
        Paid { .. } => {
            let shares = later
                .iter()
                .take_while(|it| it.line.entry == worded.line.entry)
                .filter_map(|it| match it.event {
                    table::Event::Xx24(Credits { who, change, .. }) => {
                        Some(format!("{} {}", presenter.name(who), presenter.money(change)))
                    }
                    _ => None,
                });
            let shares: Vec<String> = shares.collect();
            if shares.is_empty() {
                Telling::AsLogged
            } else {
                Telling::Beat(format!("The team is paid: {}", list(&shares)))
            }
        }
        Used { who, name, .. } => {
            Telling::Ability(*who, format!("{} uses {name}", presenter.name(*who)))
        }
        Supply { who, name, stock, .. } => Telling::Beat(match stock {
            Stock::Out => format!("{} runs out of {name}", presenter.name(*who)),
            _ => format!("{} is down to the last of the {name}", presenter.name(*who)),
        }),
        _ => Telling::AsLogged,
    }
}

fn opponent(event: &Event) -> Option<Id> {
    if let Event::Warned { against, .. } = event { *against } else { None }
}

/// A hindrance in the words that the GM went on to give it, such as what a maiming cost.
fn as_reworded<'a>(who: Id, name: &'a Name, later: &'a [WordedEvent]) -> &'a Name {
    later.iter().take(REWORDING).fold(name, |name, worded| match &worded.event {
        table::Event::Sheet { who: bearer, name: from, edit: Edit::Renamed(to) }
            if *bearer == who && from.is(name) =>
        {
            to
        }
        _ => name,
    })
}

fn roll_sentence(presenter: Presenter<'_>, risk: &RiskRecord<'_>) -> Option<Sentence> {
    let (outcome, mut text) = (risk.outcome?, presenter.name(risk.who).into_owned());
    text += &match risk.dice.first() {
        Some(die @ RiskDie { basis: Basis::Skill(_), .. }) => {
            format!(" tries {}", presenter.basis(risk.who, die))
        }
        Some(RiskDie { basis: Basis::Hindered, .. }) => " struggles on".to_owned(),
        _ => " takes a chance".to_owned(),
    };
    text.extend(risk.against.map(|opponent| format!(" against {}", presenter.name(opponent))));
    let things = risk.dice.iter().filter(|it| {
        matches!(it.basis, Basis::Help(Some(_)) | Basis::Function(..) | Basis::PackDie(_))
    });
    let things: Vec<String> = things.map(|it| presenter.basis(risk.who, it)).collect();
    let allies: Vec<String> = risk.allies().map(|ally| presenter.name(ally).into_owned()).collect();
    text.extend((!allies.is_empty()).then(|| format!(" with help from {}", list(&allies))));
    text.extend((!things.is_empty()).then(|| format!(", using {}", list(&things))));
    let result = match outcome {
        Outcome::Success => "succeeds",
        Outcome::Setback => "suffers a setback",
        Outcome::Disaster => "meets disaster",
    };
    let is_in_full = |it: &&WordedEvent| {
        matches!(it.event, table::Event::Xx24(Event::Suffered { full: true, .. }))
    };
    let has_happened = risk.sequels.iter().any(is_in_full);
    text += &match risk.risking.as_deref() {
        None => format!(", and {result}"),
        Some(words) if phrases::is_noun(words) => format!(", risking {words}, and {result}"),
        Some(words) if has_happened => format!(", and {result}: {words}"),
        Some(words) => format!(", and {result} ({})", phrases::risking(words)),
    };
    Some(Sentence::new(text, outcome == Outcome::Disaster))
}

fn roll_row(presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Option<CsvRow> {
    let risk = RiskRecord::of(presenter, roll)?;
    Some(CsvRow {
        who: presenter.name(risk.who).into_owned(),
        traits: risk.dice.iter().map(|die| presenter.basis(risk.who, die)).collect(),
        dice: risk.dice.iter().map(|it| it.die.sides()).collect(),
        faces: risk.faces.to_vec(),
        total: risk.faces.iter().copied().max()?.into(),
        result: risk.outcome?.word().to_owned(),
        ..CsvRow::new(risk.line?, "risk")
    })
}

/// The row for a die that is no risk.
fn check_row(presenter: Presenter<'_>, event: &Event, line: &LogLine) -> Option<CsvRow> {
    match event {
        Event::Supply { who, name, face: Some(face), .. } => Some(CsvRow {
            who: presenter.name(*who).into_owned(),
            traits: vec![name.to_string()],
            ..CsvRow::new(line, "supply").banded(*face, ["run out", "one use left", "enough"])
        }),
        Event::LookedForWork { face } => {
            Some(CsvRow::new(line, "job").banded(*face, ["nothing", "a suspect job", "two jobs"]))
        }
        _ => None,
    }
}

fn advances(standing: &Standing) -> Option<SheetBlock> {
    (standing.advances > 0)
        .then(|| SheetBlock::run("Skill increases", standing.advances.to_string()))
}

fn write_sheet(lines: &mut Lines, packs: &Packs, sheet: &Sheet, is_ship: bool) {
    lines.list("Traits", sheet.traits.iter().map(|it| spell_name(it)));
    lines.list(
        "Skills",
        sheet.skills.iter().map(|it| format!("{} {}", spell_skill(&it.name), it.die)),
    );
    sheet.abilities.iter().for_each(|it| lines.list("Ability", [ability(packs, it)]));
    lines.list("Behaviour", sheet.behaviour.as_deref().map(spell_text));
    lines.list("Quirk", sheet.quirk.as_deref().map(spell_text));
    lines.list(
        "Defences",
        sheet.defences.iter().map(|it| tagged(spell_name(&it.name), it.broken.then_some("broken"))),
    );
    lines.list("Risks", sheet.risks.iter().map(|it| spell_name(it)));
    let function = |function: &Function| {
        let upgrades = function
            .upgrades
            .iter()
            .map(|it| if it.is("broken") { quoted(it) } else { spell_name(it) });
        let tags = upgrades.chain(function.broken.then(|| "broken".to_owned()));
        let usual = Function::new(packs, function.name.clone()).text;
        let lacks = usual.is_some() && function.text.is_none();
        let name = if lacks { quoted(&function.name) } else { spell_name(&function.name) };
        let text =
            function.text.as_ref().filter(|_| name.starts_with('"') || function.text != usual);
        described(tagged(name, tags), text)
    };
    let none = (is_ship && sheet.functions.is_empty()).then(|| "none".to_owned());
    lines.list("Functions", sheet.functions.iter().map(function).chain(none));
    lines.list("Gear", sheet.items.iter().map(|it| item(packs, it)));
}

fn write_standing(lines: &mut Lines, packs: &Packs, standing: &Standing, is_player: bool) {
    lines.list(
        "Credits",
        packs.price(standing.credits).filter(|_| is_player || standing.credits > 0),
    );
    lines.list("Skill increases", Some(standing.advances).filter(|&advances| advances > 0));
    let die = |held: &HeldDie| {
        // A pack may have one size at several steps.
        let sizes = packs.die(&held.name).map_or(&[][..], |rule| &rule.sizes);
        let is_repeat = sizes.iter().take(held.place).any(|size| *size == held.die);
        let step = is_repeat.then(|| format!("step {}", held.place + 1));
        tagged(format!("{} {}", spell_name(&held.name), held.die), step)
    };
    lines.list("Pack dice", standing.dice.iter().map(die));
    let hindrance = |it: &Hindrance| {
        let lasting = Hindrance::new(it.name.clone()).momentary.then_some("lasting");
        tagged(spell_name(&it.name), if it.momentary { Some("momentary") } else { lasting })
    };
    lines.list("Hindrances", standing.hindrances.iter().map(hindrance));
}

fn ability(packs: &Packs, ability: &Ability) -> String {
    // Out of quotes, an ability of the packs would get whatever it lacks from them.
    let lacks = packs.ability(&ability.name).is_some_and(|it| {
        (it.text.is_some() && ability.text.is_none())
            || (it.uses.is_some() && ability.uses.is_none())
    });
    let name = if lacks { quoted(&ability.name) } else { spell_name(&ability.name) };
    let uses = ability.uses.map(|uses| match ability.refresh {
        Some(refresh) => format!("{uses} per {}", refresh.word()),
        None => plural(uses.into(), "use", "uses"),
    });
    let spent = (ability.spent > 0).then(|| format!("spent {}", ability.spent));
    described(tagged(tagged(name, uses), spent), ability.text.as_ref())
}

fn described(thing: String, text: Option<&Text>) -> String {
    text.map_or(thing.clone(), |text| format!("{thing} - {}", quoted(text)))
}

fn item(packs: &Packs, item: &Item) -> String {
    let supply = |stock| match stock {
        Stock::Plenty => "supply",
        Stock::LastUse => "one use left",
        Stock::Out => "run out",
    };
    let tags = [
        item.bulky.then(|| "bulky".to_owned()),
        item.superior.then(|| "superior".to_owned()),
        item.breaks.map(|breaks| format!("breaks {breaks}")),
        match item.damage {
            0 => None,
            damage if damage == item.breaks.unwrap_or(1) => Some("broken".to_owned()),
            damage => Some(format!("damage {damage}")),
        },
        item.supply.map(|stock| supply(stock).to_owned()),
        item.quantity.map(|count| format!("x{count}")),
    ];
    // Out of quotes, an item on the gear list would get the list's tags as well.
    let usual = packs.item(&item.name);
    let offered = packs.listed_item(&item.name).map_or(&[][..], |it| &it.upgrades);
    let lacks = (usual.bulky && !item.bulky)
        || (usual.superior && !item.superior)
        || (usual.breaks.is_some() && item.breaks.is_none())
        || (usual.supply.is_some() && item.supply.is_none())
        || (usual.quantity.is_some() && item.quantity.is_none())
        || (usual.text.is_some() && item.text.is_none())
        || !item.tags.starts_with(&usual.tags)
        || item.tags.iter().any(|tag| offered.iter().any(|it| it.is(tag)));
    let is_exact = lacks || has_quantity(&item.name);
    let name = if is_exact { quoted(&item.name) } else { spell_name(&item.name) };
    let upgrades = item.upgrades.iter().map(|it| format!("upgrade: {}", spell_name(it)));
    let tags = tags.into_iter().flatten().chain(item.tags.iter().map(spell_tag)).chain(upgrades);
    let text = item.text.as_ref().filter(|_| name.starts_with('"') || item.text != usual.text);
    described(tagged(name, tags), text)
}
