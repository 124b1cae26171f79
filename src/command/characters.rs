//! Commands for characters coming and going, and for any game's sheet.

use std::collections::BTreeSet;

use super::{
    Arg, Command, Form, Offer, Typing,
    args::{self, anyone, name, player_character, text, who},
    argument::{Place, Scope, find_offer},
    names::try_find_ranked,
    newcomers::new_character,
    parser::{self, Parser, new_name},
    things::things,
};
use crate::{
    campaign::view::{SheetKey, View},
    table::{Action, Character, Draft, Id, Name, Presence, Role, RuleSet, Status, Text},
};

const ROLES: [(&str, Role); 6] = [
    ("pc", Role::Player),
    ("npc", Role::Major),
    ("ship", Role::Ship),
    ("rival", Role::GmShip),
    ("minor", Role::Minor),
    ("extra", Role::Extra),
];

pub fn pc(rules: RuleSet) -> Command<(Arg<Draft>,)> {
    new_character("pc", "add a player's character", Role::Player, rules)
}

pub fn npc(rules: RuleSet) -> Command<(Arg<Draft>,)> {
    new_character("npc", "add a GM character, hidden until revealed", Role::Major, rules).gm_only()
}

pub fn ship(rules: RuleSet) -> Command<(Arg<Draft>,)> {
    new_character("ship", "add the players' ship", Role::Ship, rules)
}

pub fn rival(rules: RuleSet) -> Command<(Arg<Draft>,)> {
    new_character("rival", "add a ship of the GM's, hidden until revealed", Role::GmShip, rules)
        .gm_only()
}

pub fn rollup() -> Command<(Arg<Option<Name>>,)> {
    let player = player_name().optional("nobody yet");
    Command::new("rollup", "make a random, legal character for a player", (player,), |(player,)| {
        Action::RollUp(player)
    })
}

pub fn opponent() -> Command<()> {
    Command::new(
        "opponent",
        "make a hidden opponent with a name, a behaviour and a quirk",
        (),
        |()| Action::Opponent,
    )
    .gm_only()
}

pub fn copy() -> Command<(Arg<Draft>, Arg<Option<Name>>)> {
    let ask = |scope: Scope<'_>| {
        anyone().ask(scope).and_then(scope.view, |who, view| {
            view.cast
                .get(who)
                .map_or(Form::Lacks("character".into()), |it| Form::Done(Draft::copy_of(it)))
        })
    };
    let original =
        Arg::new("WHO", Place::Subject, |line| Ok(Draft::copy_of(line.character()?)), ask);
    let args = (original, name("name").optional("the same, numbered"));
    Command::new("copy", "copy a character's sheet", args, |(mut draft, name)| {
        draft.profile.name = name.unwrap_or(draft.profile.name);
        Action::Add(vec![draft])
    })
    .gm_only()
}

pub fn rename() -> Command<(Arg<Id>, Arg<Name>)> {
    Command::new("rename", "rename a character", (anyone(), name("name")), |(who, name)| {
        Action::Rename(who, name)
    })
    .gm_only()
}

pub fn recast() -> Command<(Arg<Id>, Arg<Role>)> {
    let roles = |Scope { view, .. }: Scope<'_>| {
        let roles = ROLES.iter().filter(|(_, role)| view.rules.game().has_role(*role));
        roles.map(|&(word, role)| Offer::new(word, role).detail(view.terms().role(role))).collect()
    };
    let args = (anyone(), args::word("kind of character", Place::Rest, roles).usage("KIND"));
    Command::new(
        "recast",
        "make a character another kind; a player's kind opens its sheet",
        args,
        |(who, role)| Action::Recast(who, role),
    )
    .gm_only()
}

pub fn player() -> Command<(Arg<Id>, Arg<Name>)> {
    Command::new(
        "player",
        "say who plays a character",
        (player_character(), player_name().usage("NAME")),
        |(who, name)| Action::Player(who, name),
    )
}

pub fn away() -> Command<(Arg<Id>,)> {
    let who = who(|_, it| it.is_playing_here());
    Command::new("away", "mark a character's player as absent", (who,), |(who,)| {
        Action::Presence(who, Presence::Away)
    })
}

pub fn back() -> Command<(Arg<Id>,)> {
    let who = who(|_, it| it.is_player() && !it.is_here());
    Command::new("back", "mark a character's player as here", (who,), |(who,)| {
        Action::Presence(who, Presence::Here)
    })
}

pub fn retire() -> Command<(Arg<Id>,)> {
    let who = who(|_, it| it.is_player() && it.profile.presence != Presence::Retired);
    Command::new("retire", "retire a character", (who,), |(who,)| {
        Action::Presence(who, Presence::Retired)
    })
}

pub fn offstage() -> Command<(Arg<Id>,)> {
    let who = who(|_, it| !it.role().is_open() && it.is_here());
    Command::new("offstage", "send a GM character offstage", (who,), |(who,)| {
        Action::Presence(who, Presence::Offstage)
    })
}

pub fn out() -> Command<(Arg<Id>,)> {
    Command::new("out", "take someone out", (who(|_, it| it.is_active()),), |(who,)| {
        Action::Status(who, Status::TakenOut)
    })
}

pub fn bring_in() -> Command<(Arg<Id>,)> {
    let who = who(|_, it| !it.is_active() || it.profile.presence == Presence::Offstage);
    Command::new("in", "bring someone back, or on stage", (who,), |(who,)| {
        Action::Status(who, Status::Active)
    })
}

pub fn kill() -> Command<(Arg<Id>,)> {
    let who = who(|_, it| it.profile.status != Status::Dead && !it.role().is_ship());
    Command::new("kill", "mark a character as dead", (who,), |(who,)| {
        Action::Status(who, Status::Dead)
    })
}

pub fn remove() -> Command<(Arg<Action>, Arg<Option<SheetKey>>)> {
    let read = |line: &mut Parser<'_>| {
        // With nothing after it, the name may be a clock's or a scene trait's just as well.
        let characters = line.characters().into_iter().map(|(name, _)| (name, None)).collect();
        let things =
            things(line.view).into_iter().map(|it| (it.choice.label, Some(it.value))).collect();
        if parser::split_once(line.rest, ':').is_none()
            && let Some(Some(id)) = try_find_ranked(line.rest, [characters, things])?
        {
            line.take();
            return Ok(Action::Clear(id));
        }
        line.who().map(Action::Remove)
    };
    let whole = Arg::new("WHO", Place::Subject, read, |scope| {
        anyone().ask(scope).map(scope.view, Action::Remove)
    })
    .telling(|action, it| {
        it.subject = if let Action::Remove(who) = action { Some(*who) } else { None }
    });
    let args = (whole, sheet_line(Place::Rest).usage("NAME").optional("the whole character"));
    Command::new("remove", "remove something from a sheet, or the character", args, |removed| {
        match removed {
            (Action::Remove(who), Some(key)) => key.erase(who),
            (whole, _) => whole,
        }
    })
    .alias("rm")
}

pub fn relabel() -> Command<(Arg<Id>, Arg<SheetKey>, Arg<Name>)> {
    let old = sheet_line(Place::Item).usage("OLD").reading(|line| {
        let (old, new) = parser::split_once(line.take(), ',')
            .ok_or_else(|| line.usage("Give the old name and the new"))?;
        line.rest = new;
        find_line(old, line.view, line.owner()?)
    });
    Command::new(
        "relabel",
        "rename something on a sheet",
        (anyone(), old, name("new name").usage("NEW")),
        |(who, key, name)| key.relabel(who, name),
    )
}

pub fn about() -> Command<(Arg<Id>, Arg<Option<Text>>)> {
    let args = (anyone(), text("text", Typing::Text).optional("no notes"));
    Command::new(
        "about",
        "write the GM's notes on a character, or clear them",
        args,
        |(who, notes)| Action::Notes(who, notes),
    )
    .gm_only()
}

fn player_name() -> Arg<Name> {
    Arg::suggested("player", Place::Rest, Typing::Name, new_name, |scope| {
        let players: BTreeSet<_> =
            scope.view.cast.iter().filter_map(|it| it.profile.player.clone()).collect();
        players.into_iter().map(|name| Offer::new(&name, name.clone())).collect()
    })
}

fn sheet_line(place: Place) -> Arg<SheetKey> {
    Arg::listed("part", place, |scope| {
        scope.subject().map(|it| lines(scope.view, it)).unwrap_or_default()
    })
    .reading(|line| find_line(line.take(), line.view, line.owner()?))
}

fn find_line(typed: &str, view: &View, owner: &Character) -> super::ParseResult<SheetKey> {
    find_offer(typed, &format!("part of {}'s sheet", owner.name()), lines(view, owner))
}

fn lines(view: &View, owner: &Character) -> Vec<Offer<SheetKey>> {
    view.sheet(owner).into_iter().map(|line| args::line_offer(&line).map(|_| line.key)).collect()
}
