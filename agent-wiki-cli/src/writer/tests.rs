//! Changes the disk between plan and write, which no test of the binary can time.

use std::fs;

use camino::{Utf8Path, Utf8PathBuf};

use super::*;
use crate::args::SourceArgs;
use crate::commands::compile;
use crate::load::{Documents, load};
use crate::locate::{Source, real_path, source_from};

/// A compiled project whose next compile creates, updates and removes pages.
struct Scene {
    root: Utf8PathBuf,
    source: Source,
    output: Output,
    _folder: tempfile::TempDir,
}

impl Scene {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = real_path(Utf8Path::from_path(folder.path()).unwrap()).unwrap();
        fs::create_dir_all(root.join("notes")).unwrap();
        fs::create_dir_all(root.join("elsewhere")).unwrap();
        fs::write(root.join("notes/Old.md"), "# Decisions\n\n- Use flat files.\n").unwrap();
        let args = SourceArgs { source: Some("notes".into()), ..SourceArgs::default() };
        let source = source_from(&args, &root).unwrap();
        let output = Output::wiki_of(&source).unwrap();
        let scene = Self { root, source, output, _folder: folder };
        scene.apply(&scene.plan()).unwrap();
        fs::rename(scene.root.join("notes/Old.md"), scene.root.join("notes/New.md")).unwrap();
        scene
    }

    fn plan(&self) -> Plan {
        let disk = crate::read::output::survey(&self.output).unwrap();
        compile::plan(&load(&self.source, Documents::Leave).unwrap().project, disk).unwrap()
    }

    fn apply(&self, plan: &Plan) -> Result<()> {
        apply(&Lock::take(&self.source, &self.output)?, &self.output, plan, &Progress::default())
    }

    #[cfg(unix)]
    fn writer(&self) -> Writer {
        let top = Folder::open(self.output.path(), IfAbsent::Fail).unwrap();
        Writer { top, subfolders: BTreeMap::new(), notes: Durability::Cached }
    }
}

fn pending(plan: &Plan) -> Vec<&Change> {
    plan.changes().iter().filter(|change| change.step != Step::Keep).collect()
}

#[test]
fn a_file_planted_at_any_step_survives_and_the_next_run_completes_the_job() {
    let plan = Scene::new().plan();
    let steps = pending(&plan);
    for action in ["create", "update", "remove"] {
        assert!(steps.iter().any(|change| change.step.name() == action), "no {action}");
    }
    for change in steps {
        let scene = Scene::new();
        let (plan, wiki) = (scene.plan(), scene.output.path());
        let last_manifest = fs::read(wiki.join(MANIFEST_FILE)).unwrap();
        let target = wiki.join(change.path.as_str());
        fs::write(&target, "Mine.").unwrap();

        assert!(scene.apply(&plan).is_err(), "{}", change.path);
        assert_eq!(fs::read_to_string(&target).unwrap(), "Mine.");
        if change.path.as_str() != MANIFEST_FILE {
            assert_eq!(fs::read(wiki.join(MANIFEST_FILE)).unwrap(), last_manifest);
        }

        fs::remove_file(&target).unwrap();
        scene.apply(&scene.plan()).unwrap();
        assert!(scene.plan().is_up_to_date());
    }
}

#[cfg(unix)]
#[test]
fn a_folder_swapped_for_a_link_after_planning_is_not_followed() {
    for swapped in ["notes", "notes/Agent Wiki", "notes/Agent Wiki/SOURCE_SUMMARIES"] {
        let scene = Scene::new();
        let plan = scene.plan();
        let (place, moved) = (scene.root.join(swapped), scene.root.join("elsewhere/moved"));
        fs::rename(&place, &moved).unwrap();
        std::os::unix::fs::symlink(&moved, &place).unwrap();

        assert!(scene.apply(&plan).is_err(), "{swapped}");

        fs::remove_file(&place).unwrap();
        fs::rename(&moved, &place).unwrap();
        assert_eq!(pending(&scene.plan()).len(), pending(&plan).len(), "{swapped}");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_moved_while_it_is_open_is_not_written_to() {
    for moved in ["notes/Agent Wiki", "notes/Agent Wiki/SOURCE_SUMMARIES"] {
        let scene = Scene::new();
        let plan = scene.plan();
        let is_new = |change: &&Change| matches!(change.step, Step::Create { .. });
        let change = plan.changes().iter().find(is_new).unwrap();
        let mut writer = scene.writer();
        writer.folder_of(&change.path).unwrap();
        fs::rename(scene.root.join(moved), scene.root.join("elsewhere/moved")).unwrap();
        std::os::unix::fs::symlink(scene.root.join("elsewhere/moved"), scene.root.join(moved))
            .unwrap();

        assert!(writer.perform(change).is_err(), "{moved}");
        assert!(!scene.output.path().join(change.path.as_str()).exists());
    }
}

#[cfg(unix)]
#[test]
fn a_new_folder_is_given_up_when_the_output_moves_while_it_is_filled() {
    let scene = Scene::new();
    let moved = scene.root.join("elsewhere/moved");
    let pages = [("a.md", &b"a"[..])].into_iter();
    let pages = pages.inspect(|_| fs::rename(scene.output.path(), &moved).unwrap());
    assert!(scene.writer().top.create_folder("TOPICS", pages).is_err());
    assert!(!moved.join("TOPICS").exists());
}

#[cfg(unix)]
#[test]
fn a_file_that_changed_is_not_even_set_aside() {
    let scene = Scene::new();
    let folder = fs::File::open(scene.output.path()).unwrap();
    folder.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(scene.writer().top.remove("BUGS_INDEX.md", b"What the plan saw.").is_err());
    assert_eq!(folder.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}
