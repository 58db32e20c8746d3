//! Paths as a transcript has them: text from another machine, perhaps of another system.

/// No system allows a longer path.
pub(super) const LONGEST: usize = 4096;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// `path` if it is absolute, else `path` below `folder`, without `.` and `..`.
pub(super) fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() || path.starts_with(['/', '\\', '~']) || has_drive(path) {
        return path.to_owned();
    }
    let separator = if has_drive(folder) && folder.contains('\\') { '\\' } else { '/' };
    let mut joined = folder.trim_end_matches(SEPARATORS).to_owned();
    for part in path.split(['/', separator]) {
        match part {
            "" | "." => {}
            ".." => joined.truncate(joined.rfind(separator).unwrap_or(joined.len())),
            name => {
                joined.push(separator);
                joined.push_str(name);
            }
        }
    }
    joined
}

/// `path` for a reader: relative to `cwd`, or else without the name of the home folder.
pub(crate) fn shown(path: &str, cwd: Option<&str>) -> String {
    let below = cwd
        .and_then(|cwd| path.strip_prefix(cwd.trim_end_matches(SEPARATORS)))
        .and_then(|rest| rest.strip_prefix(SEPARATORS));
    if let Some(relative) = below {
        return relative.replace('\\', "/");
    }
    let path = path.replace('\\', "/");
    let rooted = if has_drive(&path) { &path[2..] } else { &path };
    let in_home = ["/Users/", "/home/"]
        .iter()
        .find_map(|homes| Some(rooted.strip_prefix(homes)?.split_once('/')?.1))
        .or_else(|| rooted.strip_prefix("/root/"));
    in_home.map_or_else(|| path.clone(), |rest| format!("~/{rest}"))
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_paths_are_joined_in_the_folders_own_style() {
        assert_eq!(join("/srv/app/", "./src/../a.rs"), "/srv/app/a.rs");
        assert_eq!(join("/srv/app", "/etc/hosts"), "/etc/hosts");
        assert_eq!(join(r"C:\app\web", "../src/a.rs"), r"C:\app\src\a.rs");
    }

    #[test]
    fn paths_are_shown_without_the_users_name() {
        assert_eq!(shown("/home/kim/app/a.rs", Some("/home/kim/app")), "a.rs");
        assert_eq!(shown("/home/kim/app2/a.rs", Some("/home/kim/app")), "~/app2/a.rs");
        assert_eq!(shown(r"C:\Users\kim\app\src\a.rs", Some(r"C:\Users\kim\app")), "src/a.rs");
        assert_eq!(shown(r"C:\Users\kim\plan.md", None), "~/plan.md");
    }
}
