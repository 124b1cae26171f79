//! A crew member's side of a roll, gathered at their seat.

use super::{
    Cortex,
    cards::own_dice,
    contest::{ACTOR, Contest, DEFENDER, Op, Stakes},
    forecast,
    hand::{dice_of, hinders, named_dice, source_name},
};
use crate::{
    campaign::view::{TypedFaces, View},
    command::{Form, Offer},
    games::{
        GameAction,
        cortex::{self, Action, DiceInput, DieSource, Exchange, Pool, PoolItem},
    },
    screen::app::{
        roll::builder::{Builder, Tile},
        seat::{SeatBuilder, SeatGame, SeatPool},
    },
    table::{self, Id, Turn, Who},
};

impl SeatGame for Cortex {
    fn seat_pool(&self, view: &View, who: Id) -> SeatPool {
        let mut contest = Contest::new(view, Some(who), None, Stakes::OnTable);
        contest.aim(view);
        SeatPool::of(contest)
    }

    fn with_typed_faces(&self, action: table::Action, view: &View) -> table::Action {
        let roller = match &action {
            table::Action::Game(GameAction::Cortex(
                Action::Set(pool, _) | Action::Raise(pool, _),
            )) => pool.who,
            _ => None,
        };
        with_faces(action, &view.controls.seating.faces_of(roller), view)
    }
}

impl SeatBuilder for Contest {
    const HELPERS_RISK: &'static str = "If the roll has a jinx, the complication may be yours";

    /// Only the complications of whoever they are likely to face.
    fn is_players(&self, tile: &Tile<Op>, view: &View) -> bool {
        match &tile.take {
            Op::Trigger(_, usage) => Some(usage.who) == self.actor(),
            Op::Take(_, item) => !self.is_stray(&item.source, view),
            _ => false,
        }
    }

    /// A distinction goes from d8 to d4 to off, and a die takes the place of another of its kind.
    fn tap(mut self, tile: Tile<Op>, view: &View) -> Form<Self> {
        let Op::Take(_, item) = &tile.take else {
            return self.apply(tile.put_back.unwrap_or(tile.take), view);
        };
        if let (None, Err(why)) = (&tile.put_back, self.hands[ACTOR].check(item, view)) {
            return Form::Refused(why);
        }
        let (roller, picks) = (self.actor(), &mut self.hands[ACTOR].pool.picks);
        match picks.iter_mut().find(|it| it.source == item.source) {
            Some(held) if !held.at_d4 && hinders(view, &item.source) => held.at_d4 = true,
            Some(_) => picks.retain(|it| it.source != item.source),
            None => {
                picks.retain(|it| !item.source.excludes(&it.source, roller, view.position()));
                picks.push(item.clone());
            }
        }
        Form::Done(self)
    }

    fn loans(&self, view: &View, helper: Id) -> Form<Tile<Op>> {
        let Ok(lender) = cortex::member(&view.cast, helper) else {
            return Form::Lacks("die".into());
        };
        let offer = |source: DieSource| {
            let item = PoolItem::from(source);
            Offer::new(
                lent_die(view, helper, &item),
                Tile::new(Default::default(), Op::Take(ACTOR, item)),
            )
        };
        // Once they have lent one, they may have a trigger for it.
        let is_theirs = |it: &Tile<Op>| matches!(&it.take, Op::Trigger(_, it) if it.who == helper);
        let triggers = self.tiles(ACTOR, view).into_iter().filter(is_theirs);
        let triggers =
            triggers.map(|it| Offer::new(&it.shown.name, it.clone()).detail(it.shown.detail));
        Form::choose("die", triggers.chain(own_dice(view, lender).into_iter().map(offer)))
    }

    fn take_back(&mut self, view: &View, helper: Id) -> Option<String> {
        let picks = &mut self.hands[ACTOR].pool.picks;
        let lent = picks.extract_if(.., |it| it.source.owner() == Some(helper));
        lent.map(|it| lent_die(view, helper, &it)).reduce(|all, next| format!("{all}, {next}"))
    }

    fn action(&self, typed: &TypedFaces, view: &View) -> table::Action {
        let raise = Action::Raise(self.hands[ACTOR].pool.clone(), DiceInput::Program);
        with_faces(raise.into(), typed, view)
    }

    fn aim(&mut self, view: &View) {
        let actor = self.actor();
        let foe = setter(view).filter(|&it| it != actor);
        self.hands[DEFENDER].pool.who =
            foe.unwrap_or_else(|| attacker(view).or(last_opponent(view, actor)));
        let mut own = self.hands[ACTOR].clone();
        let pool = own.pool.clone();
        own.pool.triggers.retain(|it| pool.has_a_part_for(it.who));
        let (pool, cast) = (own.pool.clone(), own.cast(view));
        own.pool.picks.retain(|it| {
            !self.is_stray(&it.source, view)
                && pool.dice_of(it, view.position().with_cast(&cast)).is_ok()
        });
        self.hands[ACTOR] = own;
    }

    fn dice(&self, view: &View) -> Vec<(String, u16)> {
        named_dice(&self.hands[ACTOR].pool, view)
    }
}

impl Contest {
    /// Whether it is the complication of someone who is not on the other side.
    fn is_stray(&self, source: &DieSource, view: &View) -> bool {
        let DieSource::Complication(bearer, _) = source else { return false };
        let foe = self.hands[DEFENDER].who().and_then(|who| view.cast.get(who));
        view.cast.get(*bearer).is_none_or(|bearer| {
            !bearer.role().is_ship() && foe.is_none_or(|foe| !foe.rolls_with(bearer))
        })
    }
}

fn lent_die(view: &View, helper: Id, item: &PoolItem) -> String {
    let theirs = Pool { who: Some(helper), ..Pool::default() };
    let die = dice_of(view, &view.cast, &theirs, item).first().map_or("", |it| it.die.word());
    format!("{} {die}", source_name(view, &item.source))
}

/// Gives a throw that the program would roll the faces that were typed for any of its dice.
fn with_faces(action: table::Action, typed: &TypedFaces, view: &View) -> table::Action {
    let (throw, pool): (fn(Pool, DiceInput) -> Action, _) = match &action {
        table::Action::Game(GameAction::Cortex(Action::Set(pool, DiceInput::Program))) => {
            (Action::Set, pool)
        }
        table::Action::Game(GameAction::Cortex(Action::Raise(pool, DiceInput::Program))) => {
            (Action::Raise, pool)
        }
        _ => return action,
    };
    let faces = typed.for_dice(&named_dice(pool, view));
    let Some(who) = pool.who.filter(|_| faces.iter().any(Option::is_some)) else { return action };
    let throw = throw(pool.clone(), DiceInput::Mixed(faces));
    table::Action::All(vec![throw.into(), table::Action::RealDice(who)])
}

/// Who has set stakes that nobody has raised.
pub(super) fn setter(view: &View) -> Option<Who> {
    forecast::open_stakes(view)?;
    Some(view.roll.as_ref()?.sides.first()?.who)
}

/// The GM character whose turn it is, unless they have had their roll.
fn attacker(view: &View) -> Option<Id> {
    let mut foes = view.cast.iter().filter(|it| !it.role().is_open());
    let foe = foes.find(|it| view.turn_of(it.id) == Some(Turn::Acting))?;
    let raiser = view.roll.as_ref().and_then(|roll| roll.sides.get(1)?.who);
    let latest =
        raiser.or(exchanges(view).next().map(|it| it.actor)).and_then(|it| view.cast.get(it));
    latest.is_none_or(|it| !it.rolls_with(foe)).then_some(foe.id)
}

/// Whom the actor last rolled against in this fight, or who last rolled against them, if they can
/// still stand. A mob answers with whoever of it can.
fn last_opponent(view: &View, actor: Who) -> Who {
    let own = exchanges(view).find(|it| Some(it.actor) == actor).map(|it| it.defender);
    let foe =
        own.or_else(|| exchanges(view).find(|it| it.defender == actor).map(|it| Some(it.actor)))??;
    view.cast.mob(view.cast.get(foe)?).find(|it| it.is_active() && it.is_here()).map(|it| it.id)
}

/// The latest first.
fn exchanges(view: &View) -> impl Iterator<Item = &Exchange> {
    view.known().exchanges.iter().rev()
}
