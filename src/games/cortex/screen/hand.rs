//! One side of a roll: the dice that it has picked up, in the order named, and what real
//! dice have shown.

use std::borrow::Cow;

use crate::{
    campaign::view::{View, plural},
    games::{
        GameAction,
        cortex::{
            self, Action, Call, DiceInput, DieLabel, DieSource, Pool, PoolDie, PoolItem, TriggerUse,
        },
    },
    screen::app::roll::display::{PartState, PoolPart},
    table::{self, Cast, Character, Die, Role, Who},
};

#[derive(Clone, Default)]
pub(super) struct Hand {
    pub pool: Pool,
    /// Each die's face, or else one total.
    pub numbers: Vec<u16>,
    /// The 1s that were called with a total.
    pub jinxes: usize,
    /// The effect die that was.
    pub effect: Option<Die>,
}

impl Hand {
    /// A mob starts with its dice in hand, and a player with those picked up at their seat.
    pub fn new(view: &View, who: Who) -> Self {
        let roller = who.and_then(|who| view.cast.get(who));
        let picks = roller.into_iter().flat_map(|it| mob_dice(view, it)).map(PoolItem::from);
        let pool = Pool { who, picks: picks.collect(), triggers: Vec::new() };
        Self { pool: seated(view, who).cloned().unwrap_or(pool), ..Self::default() }
    }

    pub fn who(&self) -> Who {
        self.pool.who
    }

    pub fn is_crew(&self, view: &View) -> bool {
        self.who().and_then(|who| view.cast.get(who)).is_some_and(|it| it.role().is_open())
    }

    pub fn is_empty(&self) -> bool {
        self.pool.picks.is_empty() && self.numbers.is_empty()
    }

    pub fn uses(&self, trigger: &TriggerUse) -> bool {
        self.pool.triggers.iter().any(|it| (it.who, &it.name) == (trigger.who, &trigger.name))
    }

    /// Everyone as they will stand once this hand's triggers have been used.
    pub fn cast<'v>(&self, view: &'v View) -> Cow<'v, Cast> {
        self.pool.cast_ahead(view.position()).unwrap_or(Cow::Borrowed(&view.cast))
    }

    /// Refuses a trait that is shut down.
    pub fn check(&self, item: &PoolItem, view: &View) -> Result<(), String> {
        let DieSource::Trait(owner, name) = &item.source else { return Ok(()) };
        let cast = self.cast(view);
        match cortex::member(&cast, *owner).is_ok_and(|it| it.standing.has_shut_down(name)) {
            true => Err(format!("{name} is shut down until it is recovered")),
            false => Ok(()),
        }
    }

    /// A die that is named again becomes the last, and a difficulty takes the place of another.
    pub fn take(&mut self, item: PoolItem) {
        let is_difficulty = |it: &PoolItem| matches!(it.source, DieSource::Difficulty(_));
        let picks = &mut self.pool.picks;
        picks.retain(|it| !(is_difficulty(it) && is_difficulty(&item)));
        let is_bare = matches!(item.source, DieSource::Bare(_));
        let had = picks.iter().position(|it| !is_bare && it.source == item.source);
        let item = had.map_or(item, |place| picks.remove(place));
        picks.push(item);
    }

    /// An asset that the trigger makes is picked up with it.
    pub fn take_up(&mut self, usage: TriggerUse, view: &View) {
        let assets = |hand: &Self| -> Vec<DieSource> {
            let cast = hand.cast(view);
            let Some(roller) = hand.who().and_then(|who| cortex::member(&cast, who).ok()) else {
                return Vec::new();
            };
            let names = roller.standing.assets.iter().map(|asset| asset.name.clone());
            names.map(|name| DieSource::Asset(roller.id, name)).collect()
        };
        let before = assets(self);
        self.pool.triggers.push(usage);
        let made = assets(self).into_iter().filter(|it| !before.contains(it));
        self.pool.picks.extend(made.map(PoolItem::from));
    }

    /// Puts down the dice that are gone or ignored in `cast`.
    pub fn put_down_missing(&mut self, cast: &Cast, view: &View) {
        let pool = self.pool.clone();
        self.pool.picks.retain(|it| match pool.dice_of(it, view.position().with_cast(cast)) {
            Ok(dice) => !dice.is_empty(),
            // A sheet that the view cannot read has no dice to miss.
            Err(_) => matches!(it.source, DieSource::Trait(..)),
        });
    }

    /// One number is a face only if there is one die.
    pub fn input(&self, view: &View) -> DiceInput {
        let dice = self.pool.dice(view.position()).map_or(0, |dice| dice.len());
        match self.numbers[..] {
            [] => DiceInput::Program,
            [total] if dice != 1 || self.jinxes > 0 => DiceInput::Called(Call {
                total,
                jinxes: self.jinxes,
                effects: self.effect.into_iter().collect(),
                ..Call::default()
            }),
            _ => DiceInput::Faces(self.numbers.clone()),
        }
    }

    pub fn parts(&self, view: &View) -> Vec<PoolPart> {
        let (pool, cast) = (&self.pool, self.cast(view));
        let items = pool.items(view.position().with_cast(&cast));
        let dice = items.iter().flat_map(|item| {
            let (name, dice) =
                (die_name(view, &cast, pool, item), dice_of(view, &cast, pool, item));
            let name = if item.at_d4 { format!("{name} (+1 point)") } else { name };
            let sizes = dice.iter().map(|it| it.die.word()).chain(dice.is_empty().then_some(""));
            sizes.map(|die| PoolPart::new(&name, die)).collect::<Vec<_>>()
        });
        let [jinx, jinxes] = view.rulebook().edition.jinx_words();
        let mut parts = match self.input(view) {
            DiceInput::Called(call) => {
                let jinxes = (call.jinxes > 0).then(|| plural(call.jinxes, jinx, jinxes));
                let effect = call.effects.first().map(|die| format!("effect {die}"));
                let called =
                    [format!("total {}", call.total)].into_iter().chain(jinxes).chain(effect);
                dice.chain(called.map(|words| PoolPart::new("", words))).collect()
            }
            DiceInput::Faces(faces) => PoolPart::with_faces(dice.collect(), &faces),
            DiceInput::Program | DiceInput::Mixed(_) => {
                let typed = view.controls.seating.faces_of(self.who());
                let mut faces = typed.for_dice(&named_dice(pool, view)).into_iter();
                let with_face = |die| match faces.next().flatten() {
                    Some(face) => PoolPart::with_faces(vec![die], &[face]),
                    None => vec![die],
                };
                dice.flat_map(with_face).collect()
            }
        };
        parts
            .extend(pool.triggers.iter().map(|it| PoolPart::new(format!("using {}", it.name), "")));
        let dice = pool.dice(view.position()).unwrap_or_default();
        let bought = dice.iter().filter(|it| it.is_bought).count();
        let remarks = [
            dice.iter().any(|it| it.twos).then(|| format!("2s are {jinxes}")),
            (bought > 0).then(|| format!("costs {}", plural(bought, "point", "points"))),
        ];
        let remark = |words| PoolPart { state: PartState::Assumed, ..PoolPart::new(words, "") };
        parts.extend(remarks.into_iter().flatten().map(remark));
        parts
    }
}

/// What a player has picked up at their seat.
fn seated(view: &View, who: Who) -> Option<&Pool> {
    match &view.controls.seating.gathering(who?)?.action {
        table::Action::Game(GameAction::Cortex(Action::Raise(pool, _))) => Some(pool),
        _ => None,
    }
}

/// The name and the sides of each die. A name ends in the size, as in "Fight d10".
pub(super) fn named_dice(pool: &Pool, view: &View) -> Vec<(String, u16)> {
    let dice = pool.dice(view.position()).unwrap_or_default();
    let name = |it: &PoolDie| match &it.label {
        DieLabel::Trait(_, name) | DieLabel::Complication(_, name) => format!("{name} {}", it.die),
        _ => it.die.to_string(),
    };
    dice.iter().map(|it| (name(it), it.die.sides())).collect()
}

/// The die of each of an extra's mob who can still roll; for anyone else, none.
pub(super) fn mob_dice(view: &View, character: &Character) -> Vec<DieSource> {
    let mob = view.cast.mob(character).filter(|it| it.role() == Role::Extra && it.is_active());
    mob.map(|it| DieSource::Extra(it.id)).collect()
}

/// None where the view cannot read them.
pub(super) fn dice_of(view: &View, cast: &Cast, pool: &Pool, item: &PoolItem) -> Vec<PoolDie> {
    let owner = item.source.owner().and_then(|who| view.cast.get(who));
    let dice = pool.dice_of(item, view.position().with_cast(cast)).ok();
    dice.filter(|_| owner.is_none_or(|it| is_readable(view, it))).unwrap_or_default()
}

/// "Shoot", "Shoot as Throw" or "Fly from Bao".
fn die_name(view: &View, cast: &Cast, pool: &Pool, item: &PoolItem) -> String {
    let mut name = source_name(view, &item.source).to_owned();
    if let Some(DieLabel::Trait(_, other)) =
        dice_of(view, cast, pool, item).first().map(|it| &it.label)
        && !other.is(&name)
    {
        name += &format!(" as {other}");
    }
    let lender = item.source.owner().and_then(|who| view.cast.get(who));
    if let Some(helper) = lender.filter(|it| Some(it.id) != pool.who && !it.role().is_ship()) {
        name += &format!(" from {}", view.short_name(helper.name(), helper.is_player()));
    }
    name
}

pub(super) fn source_name<'a>(view: &'a View, source: &'a DieSource) -> &'a str {
    match source {
        DieSource::Bare(_) => "",
        DieSource::Difficulty(die) => view.rulebook().difficulty(*die),
        DieSource::Scene(id) | DieSource::Pool(id) => view.tracker(*id).map_or("", |it| &it.name),
        DieSource::Trait(_, name)
        | DieSource::Asset(_, name)
        | DieSource::Complication(_, name)
        | DieSource::Granted(_, name, _) => name,
        DieSource::Extra(who) => view.cast.get(*who).map_or("", |it| it.name()),
    }
}

/// Whether the view holds this character's dice.
pub(super) fn is_readable(view: &View, character: &Character) -> bool {
    !view.is_public() || character.role().is_open() || character.role() == Role::Extra
}

pub(super) fn name(view: &View, who: Who) -> &str {
    who.and_then(|who| view.cast.get(who)).map_or("The GM", |it| it.name())
}

/// Whether it may be rolled at d4, for a point.
pub(super) fn hinders(view: &View, source: &DieSource) -> bool {
    source.set(view.position()).is_some_and(|set| set.hinder)
}

/// The item that would roll an earlier die again, if the view still has what it stood for.
pub(super) fn recalled(view: &View, die: &PoolDie) -> Option<PoolItem> {
    let source = match &die.label {
        DieLabel::Bare => DieSource::Bare(die.die),
        DieLabel::Difficulty => DieSource::Difficulty(die.die),
        DieLabel::Scene(mark, _) => DieSource::Scene(mark.id),
        DieLabel::Pool(mark, _) => DieSource::Pool(mark.id),
        DieLabel::Extra(who) => DieSource::Extra(*who),
        DieLabel::Complication(who, name) => DieSource::Complication(*who, name.clone()),
        DieLabel::Trait(who, name) => {
            let owner = cortex::member(&view.cast, *who).ok()?;
            // Anything else would be taken for an untrained skill.
            let is_trait =
                owner.sheet.find(name).is_some() || view.rulebook().listed(name).is_some();
            match owner.standing.asset(name) {
                Some(_) => DieSource::Asset(*who, name.clone()),
                None if is_trait && is_readable(view, &owner) => {
                    DieSource::Trait(*who, name.clone())
                }
                None => return None,
            }
        }
    };
    let item = PoolItem { at_d4: die.paid && die.die == Die::D4, ..source.into() };
    let is_there = |dice: Vec<PoolDie>| !dice.is_empty() || item.source.owner().is_some();
    Pool::default().dice_of(&item, view.position()).is_ok_and(is_there).then_some(item)
}
