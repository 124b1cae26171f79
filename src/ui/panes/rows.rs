//! The words of each row: what goes at its left, and what at its right.

use ratatui::text::{Line, Span};

use crate::{
    app::Row,
    rules::{
        Character, Clock, Role, Stats, Status,
        firefly::{self, Turn},
    },
    ui::{
        text::{abridged, fit},
        theme::{ACCENT, BAD, FAINT, GOOD, PLAIN, SECRET, STRONG},
    },
    view::{GameView, View, plural, sheet},
};

type Words = (Line<'static>, Line<'static>);

pub(super) fn words(view: &View, row: &Row, width: usize) -> Words {
    let tagged = |tag: &'static str, text: &str| {
        Line::from(vec![Span::styled(tag, FAINT), text.replace('\n', " ").into()])
    };
    let alone = |line| Some((line, Line::default()));
    let words = match row {
        Row::Character(who) => view.cast.get(*who).map(|it| named(character(view, it), width)),
        Row::Purse(who) => Some(named(purse(view, who.and_then(|who| view.cast.get(who))), width)),
        Row::Fact(who, fact) => view.cast.get(*who).map(|bearer| {
            let owner = format!(
                "{} ",
                fit(view.short_name(bearer.name(), bearer.is_player()), width * 2 / 5).trim_end()
            );
            let style = if fact.section == "Assets" { GOOD } else { PLAIN };
            let name = if fact.section == "Assets" {
                format!("+{}", fact.name)
            } else {
                fact.name.to_string()
            };
            let left = vec![Span::styled(owner, FAINT), Span::styled(name, style)];
            (left.into(), fact.die.map_or("", |die| die.word()).into())
        }),
        Row::SceneTrait(id) => view.scene_traits().iter().find(|it| it.id == *id).map(|it| {
            let tag = if it.secret {
                Span::styled("secret ", SECRET)
            } else {
                Span::styled("scene ", FAINT)
            };
            (vec![tag, it.name.to_string().into()].into(), it.die.word().into())
        }),
        Row::Spotlight => view.gm_only.spotlight.first().map(|wait| {
            (tagged("Spotlight ", view.short_name(&wait.seat, true)), wait.words().into())
        }),
        Row::Goal => alone(match &view.game {
            GameView::Xx24 { goal: Some(goal) } => tagged("Goal ", goal),
            _ => tagged("No goal yet; S then g sets it", ""),
        }),
        Row::Clock(id) => view.clocks.iter().find(|it| it.id == *id).map(|it| clock(it, width)),
        Row::Plan(id) => view
            .gm_only
            .plans
            .iter()
            .find(|it| it.id == *id)
            .and_then(|it| alone(tagged("Prepared ", &it.title))),
        Row::Ruling(id) => view
            .rulings
            .iter()
            .find(|it| it.id == *id)
            .and_then(|it| alone(tagged(if it.kept { "Ruled " } else { "Ruling? " }, &it.text))),
        Row::Subject { name, out_of_bounds } => {
            alone(tagged(if *out_of_bounds { "Out of bounds " } else { "Off-screen " }, name))
        }
        Row::RollTable(id) => view
            .gm_only
            .tables
            .iter()
            .find(|it| it.0 == *id)
            .map(|(_, name, die)| (tagged("Table ", name), format!("d{die}").into())),
        Row::NextTime => {
            view.gm_only.next_time.as_ref().and_then(|text| alone(tagged("Next time ", text)))
        }
        Row::Line(_) => None,
    };
    words.unwrap_or_default()
}

/// A row that starts with a name, which keeps its end, and the room of whatever follows it if need be.
fn named((mut left, right): Words, width: usize) -> Words {
    let room = width.saturating_sub(right.width() + 1).max(width / 3);
    if left.width() > room {
        left.spans.truncate(1);
        left.spans.iter_mut().for_each(|name| name.content = abridged(&name.content, room).into());
    }
    (left, right)
}

fn character(view: &View, character: &Character) -> Words {
    let turn = view.turn_of(character.id).map(|turn| match turn {
        Turn::Acting => Span::styled("ACTING", ACCENT),
        Turn::Waiting => Span::styled(turn.word(), STRONG),
        Turn::Acted => Span::styled(turn.word(), FAINT),
    });
    let is_down = character.profile.status != Status::Active;
    let condition =
        sheet::condition(character).map(|it| Span::styled(it, if is_down { BAD } else { FAINT }));
    let hidden = character.profile.hidden.then(|| Span::styled("hidden", SECRET));
    let states =
        [hidden, condition.or(turn)].into_iter().flatten().flat_map(|span| [" ".into(), span]);
    let kind = match (character.role(), firefly::sheet(character).die) {
        (Role::Player, _) => character.profile.player.as_deref().unwrap_or_default(),
        (Role::Extra, Some(die)) => die.word(),
        (role, _) => sheet::role(role, view.rules()).trim_end_matches(" character"),
    };
    let style = if !character.is_here() || is_down {
        FAINT
    } else if character.is_player() {
        STRONG
    } else {
        PLAIN
    };
    let name = vec![
        Span::styled(character.name().to_string(), style),
        Span::styled(format!(" {kind}"), FAINT),
    ];
    (name.into(), states.collect())
}

fn purse(view: &View, character: Option<&Character>) -> Words {
    let points = |count: u32| match count {
        0 => Span::raw("0"),
        1..=5 => Span::styled(format!("{} {count}", "●".repeat(count as usize)), STRONG),
        _ => Span::styled(format!("● {count}"), STRONG),
    };
    let Some(character) = character else {
        let bank = if let GameView::Firefly { bank, .. } = view.game { bank } else { 0 };
        return ("GM's bank".into(), points(bank).into());
    };
    let right = match &character.stats {
        Stats::Firefly { standing, .. } => {
            let heroes: Vec<&str> = standing.hero_dice.iter().map(|die| die.word()).collect();
            let heroes = (!heroes.is_empty())
                .then(|| Span::styled(format!("hero {} ", heroes.join(" ")), GOOD));
            heroes.into_iter().chain([points(standing.points)]).collect()
        }
        Stats::Xx24 { standing, .. } => {
            let advances = plural(standing.advances as usize, "advance", "advances");
            let advances =
                (standing.advances > 0).then(|| Span::styled(format!("{advances} "), GOOD));
            advances
                .into_iter()
                .chain([Span::styled(format!("₡{}", standing.credits), STRONG)])
                .collect()
        }
    };
    (
        Line::styled(
            character.name().to_string(),
            if character.is_at_table() { PLAIN } else { FAINT },
        ),
        right,
    )
}

/// Segments where there is room for them, and figures where there is not.
fn clock(clock: &Clock, width: usize) -> Words {
    let (filled, empty) =
        (usize::from(clock.filled), usize::from(clock.segments.saturating_sub(clock.filled)));
    let face = if filled + empty <= width / 2 {
        "■".repeat(filled) + &"□".repeat(empty)
    } else {
        format!("{filled}/{}", clock.segments)
    };
    let name = clock
        .secret
        .then(|| Span::styled("secret ", SECRET))
        .into_iter()
        .chain([clock.name.to_string().into()]);
    (name.collect(), Line::styled(face, if empty == 0 { BAD } else { PLAIN }))
}
