//! The graph for a reader: the links of a small project, and the measures of any.

use super::Graph;
use std::fmt;

const MOST_EDGES_LISTED: usize = 100;
const MOST_ORPHANS_LISTED: usize = 20;

impl fmt::Display for Graph<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.measures.edges <= MOST_EDGES_LISTED {
            self.write_edges(out)?;
        } else {
            writeln!(out, "Too many edges to list: --format json, dot or mermaid has them all.\n")?;
        }
        self.write_hubs_and_orphans(out)?;
        self.write_measures(out)
    }
}

impl Graph<'_> {
    fn write_edges(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for (id, note) in self.notes.iter().enumerate() {
            let targets = self.project.links().outgoing(id);
            if !targets.is_empty() {
                writeln!(out, "{}", note.path)?;
                targets.iter().try_for_each(|&to| writeln!(out, "  -> {}", self.notes[to].path))?;
                gap = "\n";
            }
        }
        out.write_str(gap)
    }

    fn write_hubs_and_orphans(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (hubs, orphans) = (&self.measures.hubs, &self.measures.orphans);
        if !hubs.is_empty() {
            writeln!(out, "Hubs, by the notes that link to them")?;
            hubs.iter().try_for_each(|hub| writeln!(out, "{:>6}  {}", hub.incoming, hub.path))?;
            writeln!(out)?;
        }
        if !orphans.is_empty() {
            writeln!(out, "Orphans, which no note links to")?;
            let (listed, rest) = orphans.split_at(orphans.len().min(MOST_ORPHANS_LISTED));
            listed.iter().try_for_each(|path| writeln!(out, "  {path}"))?;
            if !rest.is_empty() {
                writeln!(out, "  and {} more", rest.len())?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_measures(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let it = &self.measures;
        let missing = match self.project.surroundings.vault_path {
            Some(_) => "not in this project",
            None => "unresolved",
        };
        writeln!(out, "Notes       {}", it.notes)?;
        writeln!(out, "Links       {} ({} {missing})", it.links, it.unresolved)?;
        write!(out, "Edges       {}", it.edges)?;
        if let Some(share) = it.link_only_share {
            write!(out, " ({:.0}% only through a link, between folders)", share * 100.0)?;
        }
        match it.start.zip(it.reached) {
            Some((start, reached)) => writeln!(out, "\nReached     {reached} from {start}")?,
            None => writeln!(out, "\nReached     no index or overview to start from")?,
        }
        writeln!(out, "Orphans     {}", it.orphans.len())?;
        writeln!(out, "Components  {} (the largest holds {})", it.components, it.largest_component)
    }
}
