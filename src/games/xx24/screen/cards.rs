//! What can be named in a 2400 roll, and where it goes on the cards.

use super::risk::{Op, RiskBuilder};
use crate::{
    campaign::view::View,
    games::xx24::{self, Aid, Basis, Member, Risk, RiskDie, Severity},
    screen::app::{
        display::Emphasis,
        roll::{
            builder::Tile,
            display::{CardDisplay, Column, PartState, PoolPart, TileDisplay, fold_line},
        },
    },
    table::{Die, Id, Name, Role},
};

pub(super) fn roller(builder: &RiskBuilder, view: &View) -> CardDisplay {
    let attempt = &builder.attempt;
    let Ok(roller) = xx24::member(&view.cast, attempt.who) else {
        return CardDisplay::default();
    };
    let dice = Risk::new(attempt, &view.cast, &view.controls.packs)
        .map(|risk| risk.dice)
        .unwrap_or_default();
    let dice = dice.iter().map(|die| part(view, roller.id, die)).collect();
    let mut pool = PoolPart::with_faces(dice, &builder.faces);
    if let Some(first) = pool.first_mut()
        && attempt.skill.is_none()
        && !attempt.hindered
        && !builder.is_unskilled
    {
        first.state = PartState::Assumed;
    }
    CardDisplay {
        title: roller.name().to_string(),
        role: "rolls".into(),
        pool,
        ..CardDisplay::default()
    }
}

pub(super) fn roller_tiles(builder: &RiskBuilder, view: &View) -> Vec<Tile<Op>> {
    let Ok(roller) = xx24::member(&view.cast, builder.attempt.who) else { return Vec::new() };
    [own_die(builder, roller, view), help(builder, roller, view)].concat()
}

pub(super) fn stakes_tiles(builder: &RiskBuilder, view: &View) -> Vec<Tile<Op>> {
    let attempt = &builder.attempt;
    let tile = |section, name: &str| TileDisplay::new(section, Column::Across, name, None);
    let named = named_severity(builder, view);
    let foe = attempt.against.and_then(|who| xx24::member(&view.cast, who).ok());
    let (severities, risks) =
        (view.controls.packs.severities(), foe.map_or(&[][..], |foe| &foe.sheet.risks));
    // A risk that is only the name of a harm shares its tile, or neither could be typed.
    let is_called = |harm: &Severity, risk: &str| Name::same(harm.label(), risk);
    let harm = |severity: &Severity| {
        let mut shown = tile("Harm", severity.label());
        if risks.iter().any(|risk| is_called(severity, risk)) {
            shown.detail = "their risk".into();
        }
        Tile::new(shown, Op::Severity(Some(severity.clone())))
            .ticked(named.as_ref() == Some(severity), Op::Severity(None))
    };
    let mut tiles: Vec<_> = severities.iter().map(harm).collect();
    let noted = |name, detail: &str| TileDisplay { detail: detail.into(), ..tile("Terms", name) };
    tiles.extend([
        Tile::new(noted("risking", "and then your own words"), Op::AskWords)
            .ticked(attempt.risking.is_some(), Op::Risking(None)),
        Tile::new(noted("battle", "all of it in one roll"), Op::Battle(true))
            .ticked(attempt.battle, Op::Battle(false)),
        Tile::new(noted("announce", "so that they can back out"), Op::Announce(true))
            .ticked(builder.announces, Op::Announce(false)),
    ]);
    let foes = xx24::members(&view.cast).filter(|it| !it.role().is_open() && it.is_active());
    for foe in foes.filter(|it| it.is_here() || it.is_offstage()) {
        let mut shown = tile("Against", foe.name());
        if foe.profile.hidden {
            (shown.emphasis, shown.detail) = (Emphasis::Secret, "hidden".into());
        }
        if !foe.is_here() {
            shown.column = Column::Folded("against someone offstage".into());
        }
        let is_named = attempt.against == Some(foe.id);
        tiles.push(Tile::new(shown, Op::Against(Some(foe.id))).ticked(is_named, Op::Against(None)));
    }
    let worded = risks.iter().filter(|risk| !severities.iter().any(|harm| is_called(harm, risk)));
    tiles.extend(worded.map(|words| {
        Tile::new(tile("Their risks", words), Op::Risking(Some(words.clone())))
            .ticked(attempt.risking.as_ref() == Some(words), Op::Risking(None))
    }));
    tiles
}

pub(super) fn stakes(builder: &RiskBuilder, view: &View) -> CardDisplay {
    let attempt = &builder.attempt;
    let foe = attempt.against.and_then(|who| xx24::member(&view.cast, who).ok());
    let (at_stake, state) = match named_severity(builder, view) {
        Some(severity) => (severity, PartState::Named),
        None => (Severity::Other, PartState::Assumed),
    };
    let terms = [
        attempt.risking.as_ref().map(ToString::to_string),
        foe.map(|foe| format!("against {}", foe.name())),
        attempt.battle.then(|| "a whole battle".to_owned()),
    ];
    let terms = terms.into_iter().flatten().map(|words| PoolPart::new(words, ""));
    let pool = terms.chain([PoolPart { state, ..PoolPart::new("", at_stake.label()) }]).collect();
    CardDisplay { title: "At stake".into(), pool, ..CardDisplay::default() }
}

/// `None` while the harm is only assumed.
fn named_severity(builder: &RiskBuilder, view: &View) -> Option<Severity> {
    let at_stake = builder.attempt.at_stake(&view.controls.packs);
    (builder.attempt.severity.is_some() || at_stake != Severity::Other).then_some(at_stake)
}

/// What decides the size of the roller's own die. Naming a hindrance says that it hinders.
fn own_die(builder: &RiskBuilder, roller: Member<'_>, view: &View) -> Vec<Tile<Op>> {
    let attempt = &builder.attempt;
    let tile = |section, name: &str, die| TileDisplay::new(section, Column::Left, name, Some(die));
    let skills = roller.sheet.skills.iter().map(|it| {
        Tile::new(tile("Skill", &it.name, it.die), Op::Skill(Some(it.name.clone())))
            .ticked(attempt.skill.as_ref() == Some(&it.name), Op::Skill(None))
    });
    let unskilled = Tile::new(tile("Skill", "unskilled", Die::D6), Op::Unskilled(true))
        .ticked(builder.is_unskilled, Op::Unskilled(false));
    let hindered = Tile::new(tile("Hindered", "hindered", Die::D4), Op::Hindered(true))
        .ticked(attempt.hindered, Op::Hindered(false));
    let (hindrances, severities) =
        (roller.standing.hindrances.iter(), view.controls.packs.severities());
    let hindrances = hindrances.map(|it| {
        // Typing "injury" must still name the stakes, even for a character with a hindrance of that
        // name.
        let is_a_stake = severities.iter().any(|severity| it.name.is(severity.label()));
        let name =
            if is_a_stake { format!("hindered by {}", it.name) } else { it.name.to_string() };
        Tile::new(tile("Hindered", &name, Die::D4), Op::Hindered(true))
    });
    skills.chain([unskilled, hindered]).chain(hindrances).collect()
}

fn help(builder: &RiskBuilder, roller: Member<'_>, view: &View) -> Vec<Tile<Op>> {
    let given = &builder.attempt.aid;
    let tile = |column, name: &str, die, aid: Aid| {
        Tile::new(TileDisplay::new("Help", column, name, Some(die)), Op::Aid(aid.clone(), true))
            .ticked(given.contains(&aid), Op::Aid(aid, false))
    };
    let mut tiles = vec![tile(Column::Right, "helped", Die::D6, Aid::Help(None))];
    tiles.extend(roller.sheet.items.iter().filter(|it| it.is_usable()).map(|it| {
        let column =
            if it.superior { Column::Right } else { Column::Folded("other gear d6".into()) };
        tile(column, &it.name, Die::D6, Aid::Help(Some(it.name.clone())))
    }));
    let dice = roller.standing.dice.iter();
    tiles.extend(
        dice.map(|it| tile(Column::Right, &it.name, it.die, Aid::PackDie(it.name.clone()))),
    );
    let is_at_hand = |it: &Member<'_>| it.id != roller.id && it.is_active() && it.is_here();
    let ships = xx24::members(&view.cast).filter(is_at_hand).filter(|it| it.role() == Role::Ship);
    for ship in ships {
        let fold = Column::Folded(format!("{}'s functions", ship.name()));
        let shown = TileDisplay::new("", fold.clone(), ship.name(), None);
        tiles.push(Tile::new(shown, Op::Helper(ship.id)));
        tiles.extend(ship.sheet.functions.iter().filter(|it| !it.broken).map(|it| {
            tile(fold.clone(), &it.name, Die::D6, Aid::Function(ship.id, it.name.clone()))
        }));
    }
    let allies = xx24::members(&view.cast).filter(is_at_hand).filter(|it| it.is_player());
    let allies: Vec<_> = allies.collect();
    let names = allies.iter().map(|it| view.short_name(it.name(), true));
    let fold = Column::Folded(fold_line("help from", names));
    for ally in allies {
        let lent = given.iter().find(|aid| matches!(aid, Aid::Ally { who, .. } if *who == ally.id));
        let shown = TileDisplay::new("Help", fold.clone(), ally.name(), None);
        let tile = Tile::new(shown, Op::Helper(ally.id));
        tiles.push(match lent {
            Some(aid) => tile.ticked(true, Op::Aid(aid.clone(), false)),
            None => tile,
        });
    }
    tiles
}

fn part(view: &View, roller: Id, die: &RiskDie) -> PoolPart {
    let basis = match &die.basis {
        Basis::Skill(name) | Basis::Help(Some(name)) => name,
        Basis::Function(_, name) | Basis::PackDie(name) => name,
        Basis::Help(None) => "helped",
        Basis::Unskilled => "unskilled",
        Basis::Hindered => "hindered",
    };
    match die.who.filter(|&who| who != roller).and_then(|who| view.cast.get(who)) {
        Some(ally) => {
            PoolPart::new(format!("{basis} from {}", view.short_name(ally.name(), true)), die.die)
        }
        None => PoolPart::new(basis, die.die),
    }
}
