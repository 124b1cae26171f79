//! 2400's rules, as the shared ones call on them.

use super::{
    Action, Aid, Bands, Event, Odds, Play, Risk, Sheet, Standing, creation, house, pack, scene,
    upkeep, work,
};
use crate::{
    games::xx24::Xx24,
    table::{
        self, Amount, Campaign, Character, Draft, Faces, GameAction, GameState, HouseRule, Id,
        Move, MoveKind, Name, Override, Packs, Refusal, Result, Role, Stats, Tally, Text,
        Transaction, Who,
        game::{CastRules, GameRules, PlayRules, StoryRules},
        limits,
        odds::{OddsAnswer, OddsQuestion},
        validate::Check,
    },
};

impl GameRules for Xx24 {
    fn key(&self) -> &'static str {
        "2400"
    }

    fn title(&self) -> &'static str {
        "2400"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["24xx"]
    }

    fn house_rules(&self) -> &'static [HouseRule] {
        &[house::ADVANCE_PAYS, HouseRule::HIDE_ODDS]
    }

    fn new_state(&self) -> GameState {
        GameState::Xx24(Box::default())
    }

    fn validate(&self, campaign: &Campaign) -> Check {
        campaign.game.xx24().map_or(Ok(()), |table| table.validate(&campaign.characters))
    }

    fn drop_references(&self, state: &mut GameState) {
        if let GameState::Xx24(table) = state {
            table.roll = None;
        }
    }

    fn built_in_pack(&self) -> Option<&'static table::PackInUse> {
        Some(&pack::SRD)
    }

    fn example_pack(&self) -> Option<&'static str> {
        Some(pack::EXAMPLE)
    }

    fn fit_to_packs(&self, campaign: &mut Campaign) {
        upkeep::hand_out_all_dice(campaign);
    }

    /// "Complication" is another game's word.
    fn table_name(&self, shipped: &Name) -> Name {
        if shipped.is("Complications") { Name::fixed("Troubles") } else { shipped.clone() }
    }

    fn odds(&self, question: OddsQuestion) -> Result<OddsAnswer, &'static str> {
        let OddsQuestion { pool, against: None, stakes: None, keep: None, hero: None } = question
        else {
            return Err(
                "in 2400 the highest face decides alone; leave out --against, --stakes, --keep \
                 and --hero",
            );
        };
        let Odds { disaster, setback, success } = Odds::of(&pool, Bands::default());
        let chances = vec![("disaster", disaster), ("setback", setback), ("success", success)];
        Ok(OddsAnswer { totals: None, chances, effect: Vec::new() })
    }
}

impl CastRules for Xx24 {
    fn has_role(&self, role: Role) -> bool {
        !matches!(role, Role::Minor | Role::Extra)
    }

    fn takes(&self, stats: &Stats) -> bool {
        matches!(stats, Stats::Xx24 { .. })
    }

    fn new_stats(&self, role: Role) -> Stats {
        let packs = &Packs::usual(crate::table::RuleSet::Xx24);
        Stats::Xx24 { sheet: Sheet::new(packs, role), standing: Standing::new(packs, role) }
    }

    fn blank(&self, packs: &Packs, name: Name, role: Role) -> Draft {
        creation::blank(packs, name, role)
    }

    fn random_player(&self, campaign: &Campaign, tx: &mut Transaction<'_>, name: Name) -> Draft {
        creation::random(campaign.packs(), tx, name)
    }

    fn random_opponent(&self, name: Name, behaviour: Text, quirk: Text) -> Result<Draft> {
        Ok(creation::opponent(name, behaviour, quirk))
    }

    fn uses_name(&self, campaign: &Campaign, name: &Name) -> bool {
        work::is_client(campaign, name)
    }

    fn dismiss(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, who: Id) -> Result {
        Play::of(campaign, tx)?.dismiss(who)
    }

    fn strike(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>, who: Id) -> bool {
        Play::of(campaign, tx).is_ok_and(|mut play| play.strike(who))
    }
}

impl StoryRules for Xx24 {
    fn leave_scene(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
        Play::of(campaign, tx)?.move_on()
    }

    fn end_scene_for(&self, character: &mut Character) {
        scene::end_scene_for(character);
    }

    fn drop_momentary_harm(&self, old: &Character, new: &mut Character) {
        if let (Ok(old), Stats::Xx24 { standing, .. }) = (old.xx24(), &mut new.stats) {
            standing.hindrances.retain(|it| !it.momentary || old.standing.hindrances.contains(it));
        }
    }

    fn find_job(
        &self,
        campaign: &mut Campaign,
        tx: &mut Transaction<'_>,
        payer: Option<Id>,
        faces: Faces,
    ) -> Result {
        Play::of(campaign, tx)?.look_for_work(payer, faces)
    }
}

impl PlayRules for Xx24 {
    fn play(
        &self,
        campaign: &mut Campaign,
        tx: &mut Transaction<'_>,
        action: GameAction,
    ) -> Result {
        let GameAction::Xx24(action) = action else { return Err(Refusal::OtherGame) };
        Play::of(campaign, tx)?.act(action)
    }

    fn settle(&self, campaign: &mut Campaign, tx: &mut Transaction<'_>) -> Result {
        Play::of(campaign, tx)?.settle()
    }

    fn follow_up(
        &self,
        before: &Campaign,
        campaign: &mut Campaign,
        tx: &mut Transaction<'_>,
    ) -> Result {
        upkeep::follow_packs(before, campaign, tx)
    }

    fn moves(&self, campaign: &Campaign) -> Vec<Move> {
        open_risk(campaign).iter().flat_map(|risk| risk.moves(&campaign.characters)).collect()
    }

    fn roller(&self, campaign: &Campaign, _: usize) -> Who {
        Some(open_risk(campaign)?.who)
    }

    fn rollers(&self, campaign: &Campaign) -> Vec<Id> {
        open_risk(campaign).iter().flat_map(|risk| risk.sharers().chain([risk.who])).collect()
    }

    fn subjects(&self, _: &Campaign, action: &GameAction) -> Option<Vec<Id>> {
        let GameAction::Xx24(action) = action else { return None };
        Some(action.subjects())
    }

    fn allows_player(&self, campaign: &Campaign, who: Id, action: &table::Action) -> bool {
        use Action::*;
        let table::Action::Game(GameAction::Xx24(action)) = action else { return false };
        let has = |kind, subject| campaign.has_move(who, kind, subject);
        match action {
            Go(_) => has(MoveKind::Go, None),
            Withdraw => has(MoveKind::Withdraw, None),
            DropDie(place) => {
                matches!(&campaign.game, GameState::Xx24(table) if table.roll.as_ref()
                .is_some_and(|risk| risk.faces.is_none() && risk.helper_at(*place) == Some(who)))
            }
            Break(owner, _) => has(MoveKind::Break, Some(*owner)),
            AddDice(aid, None) => match aid[..] {
                [Aid::PackDie(_)] => has(MoveKind::PackDie, Some(who)),
                [Aid::Ally { who: helper, .. }] => {
                    let risk = campaign.game.xx24().and_then(|table| table.roll.as_ref());
                    helper == who && risk.is_some_and(|risk| risk.faces.is_none())
                }
                _ => false,
            },
            Improve(owner, _) | Use(owner, _) => *owner == who,
            _ => false,
        }
    }

    fn read_tally(&self, campaign: &Campaign, tally: Tally) -> Option<i64> {
        let Tally::Purse(who) = tally else { return None };
        Some(campaign.characters.get(who)?.xx24().ok()?.standing.credits.into())
    }

    fn tally_set_by(&self, _: &Campaign, action: &GameAction) -> Option<Tally> {
        let GameAction::Xx24(Action::Credits(who, Amount::To(_))) = action else { return None };
        Some(Tally::Purse(*who))
    }

    fn events_that_override(&self, _: Tally) -> Vec<String> {
        vec![format!("now:{}", limits::CREDITS)]
    }

    fn tally_override(&self, tally: Tally, event: &table::Event, _: &Campaign) -> Option<Override> {
        let table::Event::Xx24(Event::Credits { who, now: limits::CREDITS, .. }) = event else {
            return None;
        };
        (tally == Tally::Purse(*who)).then_some(Override::Fixed)
    }
}

fn open_risk(campaign: &Campaign) -> Option<&Risk> {
    campaign.game.xx24()?.roll.as_ref()
}
