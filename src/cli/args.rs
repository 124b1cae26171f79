//! The command line's definition, from which its help, completions and man page come.

use std::net::SocketAddr;

use clap::{Parser, Subcommand, ValueEnum, builder::PossibleValue};

use crate::{
    campaign::view::Audience, cli::runtime::config::Config, seats::PublicUrl, table::RuleSet,
};

/// A full-screen campaign tracker for the Firefly RPG, Cortex Prime and 2400.
///
/// With no subcommand it opens the campaign picker. CAMPAIGN is a folder if it starts with `.`, `/`
/// or `~`, or is a campaign's folder already; otherwise it is the title of a campaign in the data
/// directory, which STAKES_HOME sets.
#[derive(Parser)]
#[command(name = "stakes", version)]
pub struct Args {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    /// Make the dice repeatable
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub look: Appearance,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Appearance {
    /// Draw screens with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long, global = true)]
    pub no_mouse: bool,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Open the GM's screen
    Play {
        campaign: String,
        /// Show only what players may see
        #[arg(long)]
        shared: bool,
        /// Serve the players' seats here, for their phones
        #[arg(long, value_name = "ADDRESS:PORT")]
        seats: Option<SocketAddr>,
        /// What the phones open instead, if a tunnel leads to the seats
        #[arg(long, value_name = "URL", requires = "seats")]
        seats_url: Option<PublicUrl>,
    },
    /// Make a campaign
    New {
        campaign: String,
        #[arg(long, ignore_case = true)]
        rules: RuleSet,
        /// Start with a crew, opponents and a scene ready to play
        #[arg(long)]
        sample: bool,
        /// A pack: a file, or a name such as `24xx`. Several stack in order
        #[arg(long = "pack", value_name = "FILE")]
        packs: Vec<std::path::PathBuf>,
    },
    /// Run commands: each argument, or each line of standard input
    Do { campaign: String, commands: Vec<String> },
    /// Print the table as it stands
    Show(Reading),
    /// Print the whole log, without what was undone
    Log(Reading),
    /// Show the players' screen, which follows the game and changes nothing
    Watch {
        /// A campaign, or the path of its players.ron
        campaign: String,
        /// Offer no keys for browsing, as on a television
        #[arg(long)]
        no_keys: bool,
        /// Let p pause the game, and no other key do anything; `table` runs it so
        #[arg(long, hide = true)]
        pause_key: bool,
    },
    /// Run the players' screen in a tmux server of its own
    Table(Sharing),
    /// Print the exact odds of a pool of dice
    Odds(Question),
    /// Read prep, characters, a roll table or a pack from a file, as one action
    Import(super::exchange::Import),
    /// Print the recap, the rolls or the sheets, fit for players unless --gm
    Export(super::exchange::Export),
    /// Verify a campaign's files, or list the faults of a pack or of prep
    Check {
        #[arg(value_name = "CAMPAIGN|FILE")]
        campaign: String,
    },
    /// Rebuild a damaged campaign.ron from the journal
    Restore {
        campaign: String,
        /// Instead, make the table as campaign.ron has it, such as one from another copy
        #[arg(long)]
        take_file: bool,
    },
    /// List the commands that `do` and the : prompt take
    Commands {
        #[arg(long, ignore_case = true)]
        rules: Option<RuleSet>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(clap::Args)]
pub struct Reading {
    pub campaign: String,
    /// Print JSON, for scripts
    #[arg(long)]
    pub json: bool,
    /// Print only what players may see
    #[arg(long)]
    pub players: bool,
}

#[derive(clap::Args)]
pub struct Sharing {
    pub campaign: String,
    /// Show it in this terminal, read-only
    #[arg(long, conflicts_with = "stop")]
    pub attach: bool,
    /// End the server
    #[arg(long)]
    pub stop: bool,
    /// Let anyone at it pause the game with p
    #[arg(long, conflicts_with = "stop")]
    pub pause_key: bool,
}

#[derive(clap::Args)]
pub struct Question {
    /// The actor's dice, as 'd8 d8 d6'
    #[arg(required = true)]
    pub pool: Vec<String>,
    /// The dice that set the stakes
    #[arg(long, value_name = "POOL", conflicts_with = "stakes")]
    pub against: Option<String>,
    /// Stakes that are already set
    #[arg(long, value_name = "N")]
    pub stakes: Option<u16>,
    /// How many of the actor's dice count in all [default: 2]
    #[arg(long, value_name = "N")]
    pub keep: Option<std::num::NonZeroUsize>,
    /// A hero die for the actor to add
    #[arg(long, value_name = "DIE")]
    pub hero: Option<String>,
    #[arg(long, ignore_case = true, default_value = RuleSet::ALL[0].key())]
    pub rules: RuleSet,
    /// Print JSON, for scripts
    #[arg(long)]
    pub json: bool,
}

impl ValueEnum for RuleSet {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.key()).aliases(self.game().aliases()))
    }
}

impl Appearance {
    /// The user's config, with these flags over it.
    pub fn config(self) -> anyhow::Result<Config> {
        let mut config = Config::load()?;
        config.theme.ascii |= self.ascii;
        config.mouse &= !self.no_mouse;
        Ok(config)
    }
}

impl Reading {
    pub fn audience(&self) -> Audience {
        if self.players { Audience::Players } else { Audience::Gm }
    }
}
