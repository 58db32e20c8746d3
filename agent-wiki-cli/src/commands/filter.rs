//! The flags that narrow `list` and `search`, and the same arguments of their MCP tools.

use agent_wiki_core::{Filter, FilterError, Kind, Origin, Standing, Status};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};

use crate::args::{kind_parser, status_parser};
use crate::error::{Error, Result};

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Filters (all but --since are repeatable)")]
pub(crate) struct FilterArgs {
    /// Only entries of this kind
    #[arg(long = "kind", value_name = "KIND", value_parser = kind_parser(), value_delimiter = ',')]
    pub(crate) kinds: Vec<Kind>,

    /// Only entries with this status
    #[arg(long = "status", value_name = "STATUS", value_parser = status_parser())]
    #[arg(value_delimiter = ',')]
    pub(crate) statuses: Vec<Status>,

    /// Only what still holds, tells of an earlier state, or is said to hold no longer
    #[arg(long = "standing", value_name = "STANDING", value_delimiter = ',')]
    #[arg(value_parser = names(Standing::ALL, Standing::name).try_map(|it| it.parse::<Standing>()))]
    pub(crate) standings: Vec<Standing>,

    /// Only from handwritten notes, from raw/, or from the inbox
    #[arg(long = "origin", value_name = "ORIGIN", value_delimiter = ',')]
    #[arg(value_parser = names(Origin::ALL, Origin::name).try_map(|it| it.parse::<Origin>()))]
    pub(crate) origins: Vec<Origin>,

    /// Only from notes that match, as in a .gitignore: adr/, Decisions.md, 'plans/**/2026-*'
    #[arg(long = "path", value_name = "PATTERN")]
    pub(crate) paths: Vec<String>,

    /// Only with this tag or one nested in it, on the note or on a heading or bullet
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub(crate) tags: Vec<String>,

    /// Only what is dated on or after this day: 2026-06-15, 2026-06 or 2026
    #[arg(long, value_name = "DATE")]
    pub(crate) since: Option<String>,
}

fn names<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> PossibleValuesParser {
    PossibleValuesParser::new(all.iter().copied().map(name))
}

impl FilterArgs {
    pub(crate) fn filter(&self) -> Result<Filter> {
        let bad = |name| move |error: FilterError| Error::usage(format!("`{name}`: {error}"));
        let filter = self.kinds.iter().copied().fold(Filter::new(), Filter::kind);
        let filter = self.statuses.iter().copied().fold(filter, Filter::status);
        let filter = self.standings.iter().copied().fold(filter, Filter::standing);
        let filter = self.origins.iter().copied().fold(filter, Filter::origin);
        let filter = self.tags.iter().fold(filter, |all, it| all.tag(it));
        let filter =
            self.paths.iter().try_fold(filter, |all, it| all.path(it)).map_err(bad("path"))?;
        self.since.iter().try_fold(filter, |all, it| all.since(it)).map_err(bad("since"))
    }
}
