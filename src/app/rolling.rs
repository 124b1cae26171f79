//! Who goes: from `r` to a builder, and from `t` and `f` to a turn or a fight.

use super::{
    App, Menu, PoolBuilder, RiskBuilder,
    asking::Ask,
    deed::Deed,
    forecast::{self, open_stakes},
    menu::Item,
    pool::Side,
};
use crate::{
    command::Pick,
    rules::{
        Character, Role, RuleSet,
        firefly::{self, DIFFICULTIES, Stance, Turn, Who},
    },
    view::{View, sheet},
};

pub(super) fn start(app: &App) -> Deed {
    let view = &app.view;
    let acting = view.cast.iter().find(|it| view.turn_of(it.id) == Some(Turn::Acting));
    let likely = app.selected().or(acting).map(|it| it.id);
    match (view.rules(), &view.roll) {
        _ if view.cast.is_empty() => {
            Deed::cannot("There is nobody to roll yet; a in Characters adds someone")
        }
        (RuleSet::Xx24, _) => {
            let able: Vec<&Character> = view.cast.at_table().filter(|it| it.is_active()).collect();
            if able.is_empty() {
                return Deed::cannot("Only players' characters roll; a in Characters adds one");
            }
            let cursor = able.iter().position(|it| Some(it.id) == likely).unwrap_or(0);
            let item = |it: &&Character| {
                Item::new(None, &**it.name(), for_character(it, RiskBuilder::open))
            };
            Menu { cursor, ..Menu::new("Who takes the risk?", able.iter().map(item).collect()) }
                .filtered()
                .into()
        }
        (RuleSet::Firefly, Some(roll)) if open_stakes(view).is_some() => {
            let defender = roll.sides.first().and_then(|side| side.who);
            let raise = move |view: &View, who| {
                PoolBuilder::open(Side::new(view, Stance::Raise, who, defender, None), None)
            };
            who_rolls(view, "Who raises?", likely, defender, raise).into()
        }
        (RuleSet::Firefly, _) => {
            who_rolls(view, "Who acts?", likely, None, |view, who| opposition(view, who).into())
                .into()
        }
    }
}

/// Those who are waiting come first.
pub(super) fn turn(app: &App) -> Deed {
    let view = &app.view;
    let is_new_round = view.turn().is_none_or(|turn| turn.waiting.is_empty());
    let mut free = rollers(view, None);
    free.retain(|it| is_new_round || view.turn_of(it.id).is_none_or(|turn| turn == Turn::Waiting));
    free.sort_by_key(|it| view.turn_of(it.id).is_none());
    let title = if is_new_round { "Who opens the round?" } else { "Who goes next?" };
    Ask::new(title, "turn {next:who}")
        .among(free.into_iter().map(|it| pick(view, it)).collect())
        .into()
}

/// Starts a fight with the GM characters in sight ticked, or offers to change the one that is on.
pub(super) fn fight(app: &App) -> Deed {
    let view = &app.view;
    if view.turn().is_some_and(|turn| turn.fight) {
        let mut items = vec![Item::new('e', "End the fight", Deed::act(firefly::Action::EndFight))];
        items.extend(Item::commands(
            view,
            &[('a', "join"), ('l', "leave"), ('o', "out"), ('i', "in")],
            &[],
        ));
        return Menu::new("The fight", items).into();
    }
    let theirs = || rollers(view, None).into_iter().filter(|it| !it.is_player());
    let in_sight =
        theirs().filter(|it| it.is_here() && !it.profile.hidden).map(|it| pick(view, it));
    // With nobody ticked, Enter takes the one under the cursor. With nobody to tick, the crew fight each other.
    let ask = Ask::new(
        "Start a fight",
        if theirs().next().is_some() { "fight {npc*:against}" } else { "fight" },
    );
    ask.among(theirs().map(|it| pick(view, it)).collect()).ticked(in_sight.collect()).into()
}

/// Built when it is chosen, as a builder for everyone would be slow to list.
fn for_character(character: &Character, open: fn(&View, &Character) -> Deed) -> Deed {
    let who = character.id;
    Deed::with(move |app| app.view.cast.get(who).map(|it| open(&app.view, it)).into())
}

fn who_rolls(
    view: &View,
    title: &str,
    likely: Who,
    except: Who,
    next: impl Fn(&View, Who) -> Deed + Copy + 'static,
) -> Menu {
    let rollers = rollers(view, except);
    let cursor = rollers.iter().position(|it| Some(it.id) == likely).unwrap_or(0);
    let everyone = rollers.iter().map(|it| Some(it.id)).chain([None]);
    let items = everyone
        .map(|who| roller(view, who, Deed::with(move |app| next(&app.view, who))))
        .collect();
    Menu { cursor, ..Menu::new(title, items) }.filtered()
}

/// The other side's people come first, where they can be numbered. In a fight the cursor starts on a foe.
fn opposition(view: &View, actor: Who) -> Menu {
    let against = move |defender: Who, difficulty| {
        Deed::with(move |app| {
            let stakes = Side::new(&app.view, Stance::Stakes, defender, actor, difficulty);
            PoolBuilder::open(
                stakes,
                Some(Side::new(&app.view, Stance::Raise, actor, defender, None)),
            )
        })
    };
    let is_crew = actor.is_some_and(|who| view.cast.is_player(who));
    let difficulties = DIFFICULTIES
        .map(|(name, die)| Item::new(None, name, against(None, Some(die))).detail(die.word()));
    let mut people = rollers(view, actor);
    people.sort_by_key(|it| (!it.is_here(), it.role().is_open() == is_crew));
    let is_fight = view.turn().is_some_and(|turn| turn.fight);
    let foe = people
        .iter()
        .position(|it| is_fight && view.turn_of(it.id).is_some() && it.is_player() != is_crew);
    let cursor = foe.map_or(0, |place| if is_crew { difficulties.len() + place } else { place });
    let people = people.into_iter().map(|it| roller(view, Some(it.id), against(Some(it.id), None)));
    let mut items: Vec<Item> = match actor {
        _ if is_crew => difficulties.into_iter().chain(people).collect(),
        Some(_) => people.chain(difficulties).collect(),
        None => people.collect(),
    };
    let alone = Deed::with(move |app| {
        PoolBuilder::open(Side::new(&app.view, Stance::Stakes, actor, None, None), None)
    });
    items.push(Item::new(None, "nobody yet", alone).detail("set the stakes, for anyone to raise"));
    Menu { cursor, ..Menu::new(format!("{} acts against", forecast::name(view, actor)), items) }
        .filtered()
}

/// Everyone who can roll, those on stage first and each mob once.
fn rollers(view: &View, except: Who) -> Vec<&Character> {
    let except = except.and_then(|who| view.cast.get(who));
    let can_roll = |it: &&Character| {
        it.is_active() && (it.is_here() || !it.is_player()) && it.role() != Role::Ship
    };
    let mut rollers: Vec<&Character> = Vec::new();
    for it in view.cast.iter().filter(can_roll) {
        if !except.iter().chain(&rollers).any(|other| firefly::roll_together(other, it)) {
            rollers.push(it);
        }
    }
    rollers.sort_by_key(|it| (!it.is_here(), !it.is_player()));
    rollers
}

fn roller(view: &View, who: Who, deed: Deed) -> Item {
    let Some(character) = who.and_then(|who| view.cast.get(who)) else {
        return Item::new(None, "The GM", deed).detail("a difficulty, with no character");
    };
    Item::new(None, &**character.name(), deed).detail(pick(view, character).detail)
}

fn pick(view: &View, character: &Character) -> Pick {
    let size = view
        .cast
        .iter()
        .filter(|it| it.is_active() && firefly::roll_together(character, it))
        .count();
    let turn = view.turn_of(character.id).map(|turn| turn.word().to_owned());
    let details =
        [turn, (size > 1).then(|| format!("mob of {size}")), Some(sheet::about(character))];
    Pick::name(character.name(), details.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
