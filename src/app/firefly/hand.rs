//! The dice that one side has picked up, in the order in which they were ticked.

use std::borrow::Cow;

use crate::{
    app::components::roll::Typed,
    rules::{
        Cast, Character, Die, Id, Name, Role, Who,
        firefly::{
            self, Call, DIFFICULTIES, DiceInput, DieChange, DieLabel, DieSource, Inquiry,
            Operation, Pool, PoolDie, PoolItem, TraitKind, TriggerUse,
        },
    },
    view::{View, plural},
};

/// Bare dice of one size that its key counts up to.
const MOST_BARE: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Hand {
    pub who: Who,
    pub ticks: Vec<Tick>,
    pub triggers: Vec<TriggerUse>,
}

#[derive(Clone)]
pub(super) struct Tick {
    pub item: PoolItem,
    /// It is there from an earlier roll, and has not been asked for in this one.
    pub is_remembered: bool,
}

impl Hand {
    /// A mob starts with its dice in hand. `earlier` are the dice to remember, where they still
    /// fit.
    pub fn new(view: &View, who: Who, earlier: &[PoolDie]) -> Self {
        let mut hand = Self { who, ..Self::default() };
        let roller = who.and_then(|who| view.cast.get(who)).filter(|it| it.role() == Role::Extra);
        let mob = roller.into_iter().flat_map(|it| view.cast.mob(it)).filter(|it| it.is_active());
        hand.ticks.extend(
            mob.map(|it| Tick { item: DieSource::Extra(it.id).into(), is_remembered: false }),
        );
        for source in earlier.iter().filter_map(|it| recalled(view, who, it)) {
            let item = PoolItem::from(source);
            if hand.place(&item.source).is_none()
                && hand.pool().dice_of(&item, &view.cast, &view.scene_traits).is_ok()
            {
                hand.ticks.push(Tick { item, is_remembered: true });
            }
        }
        hand
    }

    pub fn pool(&self) -> Pool {
        Pool {
            who: self.who,
            picks: self.ticks.iter().map(|it| it.item.clone()).collect(),
            triggers: self.triggers.clone(),
        }
    }

    /// Everyone as they will stand once this hand's triggers have been used.
    pub fn cast<'v>(&self, view: &'v View) -> Cow<'v, Cast> {
        self.pool().cast_ahead(&view.cast).unwrap_or(Cow::Borrowed(&view.cast))
    }

    /// An asset that the trigger makes is picked up with it.
    pub fn take_up(&mut self, usage: TriggerUse, view: &View) {
        let assets = |hand: &Self| -> Vec<DieSource> {
            let cast = hand.cast(view);
            let roller = hand.who.and_then(|who| firefly::member(&cast, who).ok());
            let each = roller.iter().flat_map(|it| {
                it.standing.assets.iter().map(|asset| DieSource::Asset(it.id, asset.name.clone()))
            });
            each.collect()
        };
        let before = assets(self);
        self.triggers.push(usage);
        let made = assets(self).into_iter().filter(|it| !before.contains(it));
        self.ticks.extend(made.map(|it| Tick { item: it.into(), is_remembered: false }));
    }

    /// Says so if a trigger would be paid for, and the trait that it is for is not in the pool.
    pub fn idle_trigger(&self, view: &View) -> Option<String> {
        let is_ticked = |name: &Name| {
            self.ticks
                .iter()
                .any(|it| matches!(&it.item.source, DieSource::Trait(_, it) if it.is(name)))
        };
        self.triggers.iter().find_map(|usage| {
            let inquiry = Inquiry::ahead(&view.cast, usage).ok()?;
            let mut helped = inquiry
                .way(&usage.answers)
                .ok()?
                .pieces
                .iter()
                .filter(|it| !it.is_cost() && !it.whose.is_asked());
            let idle = helped.find_map(|it| match &it.does {
                Operation::Change(traits, _) => traits.only().filter(|it| !is_ticked(it)),
                Operation::Swap(_, others) => {
                    others.first().filter(|_| !others.iter().any(is_ticked))
                }
                _ => None,
            })?;
            Some(format!("{} is for {idle}, which is not in the pool yet.", usage.name))
        })
    }

    /// Puts down the dice that are gone or ignored in `cast`.
    pub fn put_down_missing(&mut self, cast: &Cast, view: &View) {
        let pool = self.pool();
        self.ticks.retain(|it| match pool.dice_of(&it.item, cast, &view.scene_traits) {
            Ok(dice) => !dice.is_empty(),
            // A sheet that the view cannot read has no dice to miss.
            Err(_) => matches!(it.item.source, DieSource::Trait(..)),
        });
    }

    pub fn is_crew(&self, view: &View) -> bool {
        self.who.and_then(|who| view.cast.get(who)).is_some_and(|it| it.role().is_open())
    }

    pub fn find(&self, source: &DieSource) -> Option<&PoolItem> {
        self.place(source).map(|place| &self.ticks[place].item)
    }

    /// A distinction goes from d8 to d4 to off, and a bare die counts up.
    ///
    /// A key for the sheet starts the sheet's dice afresh, and a key for the scene does the same
    /// for the scene's, so that the same keys give the same pool whatever was rolled last.
    pub fn tick(&mut self, source: DieSource, view: &View) {
        self.ticks.retain(|it| !it.is_remembered || !starts_afresh(&source, &it.item.source));
        let Some(place) = self.place(&source) else {
            self.ticks.retain(|it| !stands_in_for(&source, &it.item.source, self.who, view));
            return self.ticks.push(Tick { item: source.into(), is_remembered: false });
        };
        let item = &mut self.ticks[place].item;
        let count = 1 + item.changes.iter().filter(|&&it| it == DieChange::Double).count();
        match source {
            DieSource::Bare(_) if count < MOST_BARE => item.changes.push(DieChange::Double),
            _ if !item.at_d4 && kind(view, &source) == Some(TraitKind::Distinction) => {
                item.at_d4 = true
            }
            _ => drop(self.ticks.remove(place)),
        }
    }

    /// Changes the last die that was ticked. A change undoes its opposite, and doubling itself.
    pub fn change(&mut self, change: DieChange) {
        let Some(last) = self.ticks.last_mut() else { return };
        let undoes = [DieChange::Back, DieChange::Up, DieChange::Double][change as usize];
        last.is_remembered = false;
        match last.item.changes.iter().position(|&it| it == undoes) {
            Some(earlier) => drop(last.item.changes.remove(earlier)),
            None if last.item.changes.len() < Die::ALL.len() => last.item.changes.push(change),
            None => {}
        }
    }

    /// What would be rolled. A total that is called stands for no pool unless one was ticked for
    /// it.
    pub fn throw(&self, view: &View, typed: &Typed) -> (Pool, DiceInput) {
        let is_untouched = self.ticks.iter().all(|it| it.is_remembered) && self.triggers.is_empty();
        let count = self.pool().dice(&view.cast, &view.scene_traits).map_or(0, |dice| dice.len());
        let input = match typed.numbers()[..] {
            [] => DiceInput::Program,
            [face] if count == 1 && typed.marks() == 0 && (!is_untouched || face < 2) => {
                DiceInput::Faces(vec![face])
            }
            [total] if !typed.is_list() || typed.marks() > 0 => {
                DiceInput::Called(Call { total, jinxes: typed.marks(), ..Call::default() })
            }
            ref faces => DiceInput::Faces(faces.to_vec()),
        };
        let is_bare_total = is_untouched && matches!(input, DiceInput::Called(_));
        (if is_bare_total { Pool { who: self.who, ..Pool::default() } } else { self.pool() }, input)
    }

    pub fn summary(&self, view: &View, typed: &Typed) -> String {
        let (pool, input) = self.throw(view, typed);
        let cast = self.cast(view);
        let items = pool.items(&cast, &view.scene_traits);
        let dice = items.iter().flat_map(|it| {
            let count = pool.dice_of(it, &cast, &view.scene_traits).map_or(1, |dice| dice.len());
            let paid = if it.at_d4 { " (+1 point)" } else { "" };
            vec![format!("{}{paid}", label(view, &cast, &pool, it, false)); count]
        });
        let mut words = match input {
            DiceInput::Called(call) => {
                let jinxes = (call.jinxes > 0).then(|| plural(call.jinxes, "jinx", "jinxes"));
                [format!("total {}", call.total)].into_iter().chain(jinxes).chain(dice).collect()
            }
            _ => typed.beside(dice.collect()),
        };
        words.extend(self.triggers.iter().map(|it| format!("using {}", it.name)));
        let has_twos = pool
            .dice(&view.cast, &view.scene_traits)
            .is_ok_and(|dice| dice.iter().any(|it| it.twos));
        words.extend(has_twos.then(|| "2s are jinxes".to_owned()));
        let is_as_before = !pool.picks.is_empty() && self.ticks.iter().all(|it| it.is_remembered);
        if words.is_empty() {
            "no dice yet".to_owned()
        } else {
            format!("{}{}", if is_as_before { "as before: " } else { "" }, words.join(", "))
        }
    }

    fn place(&self, source: &DieSource) -> Option<usize> {
        self.ticks.iter().position(|it| it.item.source == *source)
    }
}

/// "Shoot d10", "Fly d8 from Bao", or with no die where the view cannot read it. With `is_whole`, a
/// doubled die is "2d8".
pub(super) fn label(
    view: &View,
    cast: &Cast,
    pool: &Pool,
    item: &PoolItem,
    is_whole: bool,
) -> String {
    let lender = owner(&item.source).and_then(|it| view.cast.get(it));
    let is_known = lender.is_none_or(|it| is_readable(view, it));
    let dice =
        pool.dice_of(item, cast, &view.scene_traits).ok().filter(|_| is_known).unwrap_or_default();
    let count = if is_whole && dice.len() > 1 { dice.len().to_string() } else { String::new() };
    let die = dice.first().map(|it| format!("{count}{}", it.die)).unwrap_or_default();
    let helper = lender.filter(|it| Some(it.id) != pool.who && !it.role().is_ship());
    let from = helper
        .map(|it| format!(" from {}", view.short_name(it.name(), it.is_player())))
        .unwrap_or_default();
    let name = match &item.source {
        DieSource::Bare(_) => "",
        DieSource::Difficulty(die) => DIFFICULTIES[*die as usize].0,
        DieSource::Scene(id) => {
            view.scene_traits.iter().find(|it| it.id == *id).map_or("", |it| &it.name)
        }
        DieSource::Trait(_, name)
        | DieSource::Asset(_, name)
        | DieSource::Complication(_, name)
        | DieSource::Granted(_, name, _) => name,
        DieSource::Extra(who) => view.cast.get(*who).map_or("", |it| it.name()),
    };
    let stand_in = dice.first().and_then(|it| match (&it.label, &item.source) {
        (DieLabel::Trait(_, other), DieSource::Trait(..)) if !other.is(name) => {
            Some(format!(" as {other}"))
        }
        _ => None,
    });
    format!("{name}{} {die}{from}", stand_in.unwrap_or_default()).trim().to_owned()
}

/// Whether the view holds this character's dice.
pub(super) fn is_readable(view: &View, character: &Character) -> bool {
    !view.is_public() || character.role().is_open() || character.role() == Role::Extra
}

pub(super) fn name(view: &View, who: Who) -> &str {
    who.and_then(|who| view.cast.get(who)).map_or("The GM", |it| it.name())
}

pub(super) fn kind(view: &View, source: &DieSource) -> Option<TraitKind> {
    let DieSource::Trait(who, name) = source else { return None };
    let listed = firefly::member(&view.cast, *who).ok()?.sheet.find(name).map(|it| it.kind);
    Some(
        listed
            .or_else(|| firefly::standard_spelling(name).map(|(kind, _)| kind))
            .unwrap_or(TraitKind::Skill),
    )
}

fn owner(source: &DieSource) -> Option<Id> {
    if let DieSource::Trait(who, _) | DieSource::Asset(who, _) = source { Some(*who) } else { None }
}

/// A difficulty, a scene trait, or a die of the roller's own or of a ship's. Help is not assumed.
fn recalled(view: &View, roller: Who, die: &PoolDie) -> Option<DieSource> {
    match &die.label {
        DieLabel::Difficulty => Some(DieSource::Difficulty(die.die)),
        DieLabel::Scene(mark, _) => Some(DieSource::Scene(mark.id)),
        DieLabel::Trait(who, name) => {
            let owner = firefly::member(&view.cast, *who)
                .ok()
                .filter(|it| Some(it.id) == roller || it.role().is_ship())?;
            // Anything else would be taken for an unlisted skill.
            let is_there = is_readable(view, &owner)
                && (owner.sheet.find(name).is_some() || firefly::standard_key(name).is_some());
            owner
                .standing
                .asset(name)
                .map(|_| DieSource::Asset(*who, name.clone()))
                .or(is_there.then(|| DieSource::Trait(*who, name.clone())))
        }
        DieLabel::Bare | DieLabel::Complication(..) | DieLabel::Extra(_) => None,
    }
}

fn starts_afresh(pressed: &DieSource, remembered: &DieSource) -> bool {
    use DieSource::{Asset, Difficulty, Scene, Trait};
    match (pressed, remembered) {
        (Trait(one, _) | Asset(one, _), Trait(other, _) | Asset(other, _)) => one == other,
        (Difficulty(_), Difficulty(_) | Scene(_)) | (Scene(_), Scene(_)) => true,
        _ => false,
    }
}

/// A pool has one difficulty, one attribute even if it is the ship's, one skill, specialty and
/// distinction of each owner, and one die from each helper.
fn stands_in_for(new: &DieSource, old: &DieSource, roller: Who, view: &View) -> bool {
    let is_helper = |who: Who| {
        who != roller
            && who
                .and_then(|it| view.cast.get(it))
                .is_some_and(|it| matches!(it.role(), Role::Player | Role::Major))
    };
    match (kind(view, new), kind(view, old)) {
        _ if matches!((new, old), (DieSource::Difficulty(_), DieSource::Difficulty(_))) => true,
        _ if is_helper(owner(new)) || is_helper(owner(old)) => owner(new) == owner(old),
        (Some(TraitKind::Attribute), Some(TraitKind::Attribute)) => true,
        (Some(new_kind), Some(old_kind)) => {
            new_kind == old_kind && new_kind <= TraitKind::Distinction && owner(new) == owner(old)
        }
        _ => false,
    }
}
