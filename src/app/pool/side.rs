//! What one roller could bring to a pool, and what of it is ticked.

use crate::{
    app::{
        Tile,
        board::Board,
        forecast::{self, is_readable},
    },
    command::rollable,
    rules::{
        Character, Die, Id, Name, Role,
        firefly::{
            self, ATTRIBUTES, DIFFICULTIES, DieChange, DieSource, Pool, PoolItem, SKILLS, Stance,
            TraitKind, Who,
        },
    },
    view::{View, sheet::trigger_tags},
};

/// The same keys on every sheet, so that hands learn them.
const ATTRIBUTE_KEYS: &str = "mps";
const SKILL_KEYS: &str = "cdfxyuiwlvnoehagrtb";
/// A pool has one of each of these, so ticking one unticks the last.
const ONE_OF: [&str; 5] = ["Attribute", "Skill", "Specialty", "Distinction", "Difficulty"];
/// Bare dice of one size that its tile counts up to.
const MOST_BARE: usize = 3;

#[derive(Clone)]
pub(in crate::app) struct Side {
    pub who: Who,
    pub end: Stance,
    pub(super) board: Board<Piece>,
    /// The roller's own dice are still those of their last pool.
    pub(super) is_remembered: bool,
}

#[derive(Clone)]
pub(super) enum Piece {
    Die(PoolItem),
    Trigger(Name),
    Locked,
    /// Opens a list of this character's dice.
    Helper(Id),
}

impl Side {
    /// With the roller's last pool ticked, or their mob, or `difficulty`.
    pub fn new(view: &View, end: Stance, who: Who, against: Who, difficulty: Option<Die>) -> Self {
        let roller = who.and_then(|who| view.cast.get(who));
        let mut side = Self { who, end, board: Board::new(""), is_remembered: false };
        for (section, pick) in roller.map(|it| own_dice(view, it)).unwrap_or_default() {
            let last = roller.map_or(&[][..], |it| &firefly::standing(it).last_pool);
            let on = matches!(&pick.source, DieSource::Trait(_, name) if last.contains(name));
            side.offer(view, section, pick.source, on);
            side.is_remembered |= on;
        }
        let is_gms = !roller.is_some_and(|it| it.role().is_open());
        for (_, die) in DIFFICULTIES.into_iter().filter(|_| roller.is_none()) {
            side.offer(view, "Difficulty", DieSource::Difficulty(die), difficulty == Some(die));
        }
        let is_mate =
            |it: &Character| roller.is_some_and(|roller| firefly::roll_together(roller, it));
        let able = || view.cast.iter().filter(|it| it.is_active() && Some(it.id) != against);
        for extra in
            able().filter(|it| is_gms && it.role() == Role::Extra && (it.is_here() || is_mate(it)))
        {
            side.offer(view, "Extras", DieSource::Extra(extra.id), is_mate(extra));
        }
        side.offer_triggers(roller);
        // A ship's complications count against whoever acts with it.
        let opponent = against.and_then(|it| view.cast.get(it));
        let ships = view
            .cast
            .iter()
            .filter(|it| it.role() == if is_gms { Role::Ship } else { Role::GmShip });
        for bearer in
            opponent.into_iter().chain(ships.filter(|it| it.is_here() && Some(it.id) != against))
        {
            for it in &firefly::standing(bearer).complications {
                side.offer(
                    view,
                    "Against",
                    DieSource::Complication(bearer.id, it.name.clone()),
                    false,
                );
            }
        }
        view.scene_traits()
            .iter()
            .for_each(|it| side.offer(view, "Scene", DieSource::Scene(it.id), false));
        let helps = |it: &&Character| {
            it.is_here() && it.role().is_open() != is_gms && it.role() != Role::Extra
        };
        for helper in
            able().filter(helps).filter(|it| Some(it.id) != who && !own_dice(view, it).is_empty())
        {
            side.board.add("Helper", None, helper.name(), Piece::Helper(helper.id));
        }
        Die::ALL
            .into_iter()
            .for_each(|die| side.offer(view, "Any die", DieSource::Bare(die), false));
        side
    }

    pub fn pool(&self) -> Pool {
        let mut pool = Pool { who: self.who, ..Pool::default() };
        for piece in self.board.ticked() {
            match piece {
                Piece::Die(pick) => pool.picks.push(pick.clone()),
                Piece::Trigger(name) => pool.triggers.push(name.clone()),
                Piece::Locked | Piece::Helper(_) => {}
            }
        }
        pool
    }

    /// Each die's label shows what it would be rolled at, after steps and triggers.
    pub(super) fn tiles(&self, view: &View) -> Vec<Tile> {
        let pool = self.pool();
        let is_secret = |source: &DieSource| {
            view.scene_traits().iter().any(|it| it.secret && *source == DieSource::Scene(it.id))
        };
        let tile = |(tile, piece): &(Tile, Piece)| match piece {
            Piece::Die(pick) if is_secret(&pick.source) => {
                Tile { label: format!("{} (secret)", label(view, &pool, pick)), ..tile.clone() }
            }
            Piece::Die(pick) => Tile { label: label(view, &pool, pick), ..tile.clone() },
            Piece::Helper(_) => Tile { label: format!("{}…", tile.label), ..tile.clone() },
            Piece::Trigger(_) | Piece::Locked => tile.clone(),
        };
        self.board.tiles.iter().map(tile).collect()
    }

    pub(super) fn words(&self, view: &View) -> String {
        let pool = self.pool();
        let labels: Vec<String> = pool.picks.iter().map(|pick| label(view, &pool, pick)).collect();
        let last = if self.is_remembered { "last pool: " } else { "" };
        if labels.is_empty() {
            "no dice yet".to_owned()
        } else {
            format!("{last}{}", labels.join(", "))
        }
    }

    /// The key of the ticked distinction, while it is at d8.
    pub(super) fn key_for_d4(&self) -> Option<char> {
        let is_whole = |piece: &Piece| matches!(piece, Piece::Die(pick) if !pick.at_d4);
        self.board
            .tiles
            .iter()
            .find(|(it, piece)| it.on && it.section == "Distinction" && is_whole(piece))?
            .0
            .key
    }

    /// A distinction goes from d8 to d4 to off, and a bare die counts up.
    pub(super) fn press(&mut self, place: usize, view: &View) {
        self.leave_last_pool(place);
        let Some((tile, piece)) = self.board.tiles.get_mut(place) else { return };
        let alone = ONE_OF.contains(&tile.section);
        if let Piece::Die(pick) = piece {
            self.board.cursor = place;
            let doubles = pick.changes.iter().filter(|&&it| it == DieChange::Double).count();
            match pick.source {
                _ if tile.on && !pick.at_d4 && is_distinction(view, &pick.source) => {
                    return pick.at_d4 = true;
                }
                DieSource::Bare(_) if tile.on && doubles + 1 < MOST_BARE => {
                    return pick.changes.push(DieChange::Double);
                }
                _ => {}
            }
        }
        self.board.toggle(place, alone);
        self.forget_changes();
    }

    /// Changes the die under the cursor, and ticks it. Doubling twice undoes it.
    pub(super) fn change(&mut self, change: DieChange) {
        let place = self.board.cursor;
        let Some((tile, Piece::Die(pick))) = self.board.tiles.get_mut(place) else { return };
        let undoes = [DieChange::Back, DieChange::Up, DieChange::Double][change as usize];
        match pick.changes.iter().position(|&it| it == undoes) {
            Some(earlier) => drop(pick.changes.remove(earlier)),
            None if pick.changes.len() < Die::ALL.len() => pick.changes.push(change),
            None => {}
        }
        if !tile.on {
            let alone = ONE_OF.contains(&tile.section);
            self.board.toggle(place, alone);
            self.forget_changes();
        }
    }

    pub(super) fn clear(&mut self) {
        self.is_remembered = false;
        self.board.tiles.iter_mut().for_each(|(tile, _)| tile.on = false);
        self.forget_changes();
    }

    /// A helper lends one die, so this replaces their last. A ship lends any, and its attribute stands in.
    pub(super) fn borrow(&mut self, view: &View, lent: PoolItem) {
        let Some(lender) = owner(&lent.source).and_then(|it| view.cast.get(it)) else { return };
        let lends_one = matches!(lender.role(), Role::Player | Role::Major);
        let is_replaced = |pick: &PoolItem| {
            pick.source == lent.source || (lends_one && owner(&pick.source) == Some(lender.id))
        };
        self.board
            .tiles
            .retain(|(_, piece)| !matches!(piece, Piece::Die(pick) if is_replaced(pick)));
        let stands_in =
            lender.role().is_ship() && kind(view, &lent.source) == Some(TraitKind::Attribute);
        let section = if stands_in { "Attribute" } else { "Lent" };
        let place = self.board.add(section, None, lender.name(), Piece::Die(lent));
        self.board.toggle(place, stands_in);
    }

    /// An attribute starts a pool afresh, so that the same letters give the same pool whatever was rolled last.
    fn leave_last_pool(&mut self, place: usize) {
        let who = self.who;
        let is_own = |piece: &Piece| matches!(piece, Piece::Die(pick) if who.is_some() && owner(&pick.source) == who);
        let Some((pressed, _)) = self.board.tiles.get(place).filter(|(_, piece)| is_own(piece))
        else {
            return;
        };
        if std::mem::take(&mut self.is_remembered) && pressed.section == "Attribute" {
            self.board
                .tiles
                .iter_mut()
                .filter(|(_, piece)| is_own(piece))
                .for_each(|(tile, _)| tile.on = false);
            self.forget_changes();
        }
    }

    fn forget_changes(&mut self) {
        for (tile, piece) in &mut self.board.tiles {
            if let (false, Piece::Die(pick)) = (tile.on, piece) {
                *pick = pick.source.clone().into();
            }
        }
    }

    fn offer(&mut self, view: &View, section: &'static str, source: DieSource, on: bool) {
        let name = source_name(view, &source);
        let place = self.board.add(section, standard_key(&name), &name, Piece::Die(source.into()));
        self.board.tiles[place].0.on = on;
    }

    /// Rerolls wait until there is something to reroll.
    fn offer_triggers(&mut self, roller: Option<&Character>) {
        for trigger in roller
            .into_iter()
            .flat_map(|it| &firefly::sheet(it).triggers)
            .filter(|it| !it.rerolls())
        {
            let mut tags = trigger_tags(trigger);
            tags.retain(
                |tag| if trigger.locked { tag == "locked" } else { !tag.starts_with("on ") },
            );
            let label = if tags.is_empty() {
                trigger.name.to_string()
            } else {
                format!("{} ({})", trigger.name, tags.join(", "))
            };
            let piece =
                if trigger.locked { Piece::Locked } else { Piece::Trigger(trigger.name.clone()) };
            self.board.add("Trigger", None, &label, piece);
        }
    }
}

pub(in crate::app) fn standard_key(name: &str) -> Option<char> {
    let attributes = ATTRIBUTES.into_iter().zip(ATTRIBUTE_KEYS.chars());
    attributes
        .chain(SKILLS.into_iter().zip(SKILL_KEYS.chars()))
        .find(|(it, _)| *it == name)
        .map(|(_, key)| key)
}

/// A character's traits and assets, each under its heading.
pub(super) fn own_dice(view: &View, character: &Character) -> Vec<(&'static str, PoolItem)> {
    let headings = ["Attribute", "Skill", "Specialty", "Distinction", "Signature", "Trait"];
    let kind_of = |name: &Name| {
        let listed = firefly::sheet(character).find(name).map(|it| it.kind);
        listed
            .or(firefly::standard_spelling(name).map(|(kind, _)| kind))
            .unwrap_or(TraitKind::Skill)
    };
    let mut names: Vec<Name> =
        rollable(view, character).into_iter().map(|(_, name)| name).collect();
    // Standard skills first, so that a table's own never take their keys.
    names.sort_by_cached_key(|name| {
        let standard = firefly::standard_spelling(name).map(|(_, name)| name);
        (kind_of(name), standard.is_none(), standard)
    });
    let traits = names
        .into_iter()
        .map(|name| (headings[kind_of(&name) as usize], DieSource::Trait(character.id, name)));
    let assets = firefly::standing(character).assets.iter();
    let assets = assets.map(|it| ("Asset", DieSource::Asset(character.id, it.name.clone())));
    traits.chain(assets).map(|(section, source)| (section, source.into())).collect()
}

/// "Shoot d10", "2×Fight d8", "Bao: Fly d8", or with no die where the view cannot read it.
pub(super) fn label(view: &View, pool: &Pool, pick: &PoolItem) -> String {
    let lender = owner(&pick.source).and_then(|it| view.cast.get(it));
    let whose = lender
        .filter(|it| Some(it.id) != pool.who)
        .map(|it| format!("{}: ", it.name()))
        .unwrap_or_default();
    let is_known = lender.is_none_or(|it| is_readable(view, it));
    let dice = pool
        .dice_of(pick, &view.cast, view.scene_traits())
        .ok()
        .filter(|_| is_known)
        .unwrap_or_default();
    let count = if dice.len() > 1 { dice.len().to_string() } else { String::new() };
    let die = dice.first().map(|it| format!("{count}{}", it.die)).unwrap_or_default();
    let name = if matches!(pick.source, DieSource::Bare(_)) {
        String::new()
    } else {
        source_name(view, &pick.source)
    };
    format!("{whose}{name} {die}{}", if pick.at_d4 { " +1 point" } else { "" }).trim().to_owned()
}

fn source_name(view: &View, source: &DieSource) -> String {
    match source {
        DieSource::Bare(die) => die.to_string(),
        DieSource::Difficulty(die) => DIFFICULTIES[*die as usize].0.to_owned(),
        DieSource::Scene(id) => {
            view.scene_traits().iter().filter(|it| it.id == *id).map(|it| &*it.name).collect()
        }
        DieSource::Trait(_, name)
        | DieSource::Asset(_, name)
        | DieSource::Complication(_, name) => name.to_string(),
        DieSource::Extra(who) => forecast::name(view, Some(*who)),
    }
}

fn owner(source: &DieSource) -> Option<Id> {
    if let DieSource::Trait(who, _) | DieSource::Asset(who, _) = source { Some(*who) } else { None }
}

fn kind(view: &View, source: &DieSource) -> Option<TraitKind> {
    let DieSource::Trait(who, name) = source else { return None };
    Some(firefly::sheet(view.cast.get(*who)?).find(name)?.kind)
}

fn is_distinction(view: &View, source: &DieSource) -> bool {
    kind(view, source) == Some(TraitKind::Distinction)
}
