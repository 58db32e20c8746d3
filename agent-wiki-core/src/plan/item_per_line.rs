//! The manifest's layout: a line for each field, and for each object in a list. That keeps diffs
//! short, and lets a manifest with a merge conflict be read line by line.

use serde_json::ser::Formatter;
use std::io::{Result, Write};

/// For one object whose lists hold strings or flat objects.
#[derive(Default)]
pub(super) struct ItemPerLine {
    in_list: bool,
    list_has_objects: bool,
}

impl Formatter for ItemPerLine {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.list_has_objects = self.in_list;
        out.write_all(if self.in_list { b"\n    {" } else { b"{" })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        out.write_all(match (self.in_list, first) {
            (true, true) => b"",
            (true, false) => b", ",
            (false, true) => b"\n  ",
            (false, false) => b",\n  ",
        })
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(if self.in_list { b"}" } else { b"\n}\n" })
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.in_list = true;
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        self.in_list = false;
        out.write_all(if std::mem::take(&mut self.list_has_objects) { b"\n  ]" } else { b"]" })
    }
}
