//! A Cortex game, as a view calls on it.

use std::sync::LazyLock;

use serde_json::Value;

use super::{Known, json, sheet, triggers};
use crate::{
    campaign::view::{
        Countdown, Explanation, Presenter, RollView, Terms, TurnView, View, WordedEvent, because,
        digest::Summary,
        game::{DataView, GameView},
        plural,
        sheet::{Purse, SheetLine},
        wording::Wording,
    },
    games::{
        Figures, GameControls, GameRefusal,
        cortex::{
            Cause, Cortex, CortexEngine, Event, HarmKind, Position, Rulebook, Sheet, Stance,
            Standing, State,
        },
    },
    table::{self, Campaign, Cast, Character, Die, Id, Role, Stats, Status, Tracked, Turn},
};

impl GameView for Cortex {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn refusal(&self, presenter: Presenter<'_>, refusal: &GameRefusal) -> Option<Explanation> {
        let GameRefusal::Cortex(refusal) = refusal else { return None };
        Some(presenter.cortex_refusal(refusal))
    }

    fn controls(&self, presenter: Presenter<'_>) -> Option<GameControls> {
        Some(GameControls::Cortex(Box::new(presenter.known(presenter.campaign.game.cortex()?))))
    }

    fn open_roll(&self, presenter: Presenter<'_>) -> Option<RollView> {
        let table = presenter.campaign.game.cortex()?;
        Some(presenter.contest(table, table.roll.as_ref()?))
    }

    fn figures_json(&self, figures: Figures) -> Value {
        let Figures::Cortex { tally, opportunities } = figures else { return Value::Null };
        json::roll(tally, opportunities, self.is_prime())
    }

    fn sheet_json(&self, view: &View, character: &Character) -> Value {
        character.cortex().map_or(Value::Null, |member| json::sheet(member, view.rulebook()))
    }

    fn summary(&self, presenter: Presenter<'_>, roll: &[&WordedEvent]) -> Option<Summary> {
        presenter.contest_summary(roll)
    }

    fn turn(&self, presenter: Presenter<'_>) -> Option<TurnView> {
        let table = presenter.campaign.game.cortex()?;
        let (order, cast) = (table.turn.as_ref()?, &presenter.campaign.characters);
        let waiting = order.waiting(cast).into_iter().filter(|&who| presenter.sees(who));
        let turns: Vec<(Id, Turn)> = order.turns(cast).map(|(it, turn)| (it.id, turn)).collect();
        Some(TurnView {
            round: order.round,
            fight: order.fight,
            current: order.current.map(|who| presenter.name(who).into()),
            waiting: presenter.names(waiting).map(Into::into).collect(),
            turns: turns.into_iter().filter(|&(who, _)| presenter.sees(who)).collect(),
        })
    }

    fn bank(&self, campaign: &Campaign) -> Option<u32> {
        campaign.game.cortex().filter(|table| !table.rulebook().has_doom()).map(|table| table.bank)
    }

    fn countdown(&self, campaign: &Campaign) -> Option<Countdown> {
        let timed = campaign.game.cortex()?.timed.as_ref()?;
        Some(Countdown { name: timed.name.clone(), beats: timed.beats })
    }
}

impl DataView for CortexEngine {
    fn sheet_lines(&self, character: &Character, whole: bool) -> Vec<SheetLine> {
        let Ok(member) = character.cortex() else { return Vec::new() };
        sheet::lines(whole.then_some(member.sheet), member.standing)
    }

    fn purse(&self, character: &Character) -> Option<Purse> {
        Some(sheet::purse(character.cortex().ok()?.standing))
    }

    fn purse_text(&self, character: &Character, _: &str) -> String {
        format!("Plot points: {}", character.cortex().map_or(0, |member| member.standing.points))
    }

    fn own_die(&self, character: &Character) -> Option<Die> {
        character.cortex().ok()?.sheet.die
    }

    /// What ails it, and of an extra its die.
    fn public_stats(&self, character: &Character) -> Stats {
        let (mut sheet, mut standing) = (Sheet::default(), Standing::default());
        if let Ok(member) = character.cortex() {
            sheet.die = member.sheet.die.filter(|_| character.role() == Role::Extra);
            sheet.mob = member.sheet.mob;
            standing.complications.clone_from(&member.standing.complications);
        }
        Stats::Cortex { sheet, standing }
    }

    fn wording(&self, presenter: Presenter<'_>, event: &table::Event) -> Option<Wording> {
        presenter.cortex(event.cortex()?)
    }

    fn actor(&self, event: &table::Event) -> Option<Id> {
        let Event::Rolled { end: Stance::Raise, who, pool, .. } = event.cortex()? else {
            return None;
        };
        who.filter(|_| !pool.is_empty())
    }

    fn points_moved(&self, event: &table::Event) -> Option<(Id, i64)> {
        match *event.cortex()? {
            Event::Points { who: Some(who), change, cause, .. } if cause != Cause::Reset => {
                Some((who, change.into()))
            }
            _ => None,
        }
    }

    /// A trigger's unread words are not applied. A complication can take someone out, but easing or
    /// removing it does not bring them back.
    fn reminder(&self, cast: &Cast, event: &table::Event) -> Option<Explanation> {
        let (who, die) = match event.cortex()? {
            Event::Triggered { who, name, unread, .. } if !unread.is_empty() => {
                // The players' own view has no closed sheet's triggers.
                let user = cast.get(*who)?;
                let is_known =
                    crate::games::cortex::triggers(user, cast).any(|(_, it)| it.name == *name);
                return is_known.then(|| {
                    because(format!("For the GM to apply: {}", triggers::quotation(unread)))
                });
            }
            Event::Complication { kind: HarmKind::Trauma, .. } => return None,
            Event::Complication { who, die, .. } => (who, die),
            Event::Opportunity { who, bearer, die, .. } => (bearer.as_ref().unwrap_or(who), die),
            _ => return None,
        };
        let character = cast
            .get(*who)
            .filter(|it| it.profile.status == Status::TakenOut && *die != Some(Die::D12))?;
        Some(
            because(format!("{} is still Taken Out", character.name()))
                .advise_gm("`in` brings them back", "Enter on them brings them back"),
        )
    }
}

impl<'a> Presenter<'a> {
    pub(super) fn known(self, whole: &State) -> Known {
        let mut table = State { last_stakes: whole.last_stakes.clone(), ..whole.bare() };
        table.traits =
            whole.traits.iter().filter(|it| self.knows_of(&it.tracker())).cloned().collect();
        table.pools =
            whole.pools.iter().filter(|it| self.knows_of(&it.tracker())).cloned().collect();
        let behind = whole.roll.as_ref().and_then(|contest| contest.answering.as_ref());
        let answering = behind.map(|side| side.who.filter(|&who| self.sees(who)));
        let exchanges = whole.turn.iter().flat_map(|order| order.exchanges.clone());
        let readable =
            behind.filter(|side| self.is_gm() || side.who.is_some_and(|who| self.is_open(who)));
        let answerers_dice = readable.map(|side| side.pool.clone()).unwrap_or_default();
        Known { table, exchanges: exchanges.collect(), answering, answerers_dice }
    }

    /// "1 jinx", or "2 hitches".
    pub(super) fn jinxes(self, count: usize) -> String {
        let [one, several] = self.rulebook().edition.jinx_words();
        plural(count, one, several)
    }

    pub(super) fn jinx(self) -> &'static str {
        self.rulebook().edition.jinx_words()[0]
    }

    pub fn rulebook(self) -> &'a Rulebook {
        self.campaign.game.cortex().map_or(Rulebook::firefly(), |table| table.rulebook())
    }
}

impl View {
    /// A view that was read from the players' file knows nothing.
    pub(crate) fn known(&self) -> &Known {
        static NOTHING: LazyLock<Known> = LazyLock::new(Known::default);
        if let Some(GameControls::Cortex(known)) = &self.controls.game { known } else { &NOTHING }
    }

    pub fn position(&self) -> Position<'_> {
        Position { table: &self.known().table, cast: &self.cast, house: &self.house }
    }

    pub fn rulebook(&self) -> &Rulebook {
        self.position().book()
    }
}
