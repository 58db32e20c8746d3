//! Reads transcripts from the disk, compressed or not, with the files of their subagents.

pub(crate) mod find;

use agent_wiki_core::internal::{Agent, Session, TranscriptReader};
use camino::{Utf8Path, Utf8PathBuf};
use ruzstd::decoding::StreamingDecoder;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// Small enough that a look at a file's first record reads little else.
const PIECE: usize = 32 << 10;

/// The subagent files that Claude Code 2.0 keeps beside the sessions, by folder and session id.
pub(crate) struct Siblings(BTreeMap<(Utf8PathBuf, String), Vec<Utf8PathBuf>>);

impl Siblings {
    /// Looks once at the folder of each of `transcripts`.
    pub(crate) fn of(transcripts: &[Utf8PathBuf]) -> Self {
        let folders: BTreeSet<_> = transcripts.iter().map(|path| folder_of(path)).collect();
        let mut siblings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for folder in folders {
            for path in find::below(folder, 1).filter(|path| find::name(path).is_of_subagent()) {
                if let Some(id) = opening(&path).ok().and_then(|session| session.id) {
                    siblings.entry((folder.to_owned(), id)).or_default().push(path);
                }
            }
        }
        Self(siblings)
    }
}

/// The whole session at `path`, with the edits of its subagents.
pub(crate) fn session(path: &Utf8Path, siblings: &Siblings) -> io::Result<Session> {
    let mut session = read_until(path, |_| false)?;
    if session.agent == Some(Agent::ClaudeCode) && !find::name(path).is_of_subagent() {
        // A resumed or forked session may begin with the records of another.
        session.id = find::name(path).session_id().map(str::to_owned).or(session.id);
        let folder = folder_of(path);
        let beside = session.id.clone().and_then(|id| siblings.0.get(&(folder.to_owned(), id)));
        let nested = find::below(&folder.join(find::name(path).stem()).join("subagents"), 3);
        add_subagents(&mut session, nested.chain(beside.into_iter().flatten().cloned()))?;
    }
    if let (Some(Agent::Gemini), Some(id)) = (session.agent, session.id.clone()) {
        let own_folder =
            find::listing(folder_of(path)).into_iter().find(|it| it.file_name() == Some(&id));
        add_subagents(&mut session, own_folder.iter().flat_map(|it| find::below(it, 1)))?;
    }
    session.id.get_or_insert_with(|| find::name(path).stem().to_owned());
    Ok(session)
}

fn add_subagents(
    session: &mut Session,
    paths: impl Iterator<Item = Utf8PathBuf>,
) -> io::Result<()> {
    for path in paths {
        let named = |error| io::Error::other(format!("its subagent \"{path}\": {error}"));
        session.add_subagent(read_until(&path, |_| false).map_err(named)?);
    }
    Ok(())
}

/// Gemini CLI names a project's folder in a file beside the `chats` folder of its transcripts.
fn project_root(transcript: &Utf8Path) -> Option<String> {
    let chats = transcript.ancestors().take(3).find(|it| it.file_name() == Some("chats"))?;
    let record = Some(chats.with_file_name(".project_root")).filter(|it| it.is_file())?;
    Some(std::fs::read_to_string(record).ok()?.trim().to_owned())
}

/// Reads only as far as the record that names the session's folder.
pub(crate) fn opening(path: &Utf8Path) -> io::Result<Session> {
    read_until(path, |session| session.cwd.is_some())
}

fn read_until(path: &Utf8Path, is_enough: impl Fn(&Session) -> bool) -> io::Result<Session> {
    let mut file = BufReader::with_capacity(PIECE, File::open(path)?);
    let is_compressed = file.fill_buf()?.starts_with(&ZSTD_MAGIC);
    let mut reader = TranscriptReader::started_in(project_root(path));
    // A compressed file has one frame for each time that it was appended to.
    while !is_enough(reader.so_far()) && !file.fill_buf()?.is_empty() {
        if is_compressed {
            let damaged = |cause: &dyn std::fmt::Display| {
                io::Error::other(format!("damaged zstd data ({cause})"))
            };
            let frame = StreamingDecoder::new(&mut file).map_err(|cause| damaged(&cause))?;
            feed(&mut reader, frame, &is_enough).map_err(|cause| damaged(&cause))?;
        } else {
            feed(&mut reader, &mut file, &is_enough)?;
        }
    }
    Ok(reader.finish())
}

fn feed(
    reader: &mut TranscriptReader,
    mut source: impl Read,
    is_enough: impl Fn(&Session) -> bool,
) -> io::Result<()> {
    let mut piece = vec![0; PIECE];
    while !is_enough(reader.so_far()) {
        match source.read(&mut piece)? {
            0 => break,
            length => reader.feed(&piece[..length]),
        }
    }
    Ok(())
}

fn folder_of(path: &Utf8Path) -> &Utf8Path {
    path.parent().filter(|folder| !folder.as_str().is_empty()).unwrap_or(Utf8Path::new("."))
}
