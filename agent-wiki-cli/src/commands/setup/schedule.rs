//! Entries for cron, launchd and Task Scheduler that keep the wiki fresh and log each run.

use super::quote::{Shell, code, powershell, xml};
use super::snippet::Snippet;
use super::target::Setup;

/// Noon rather than night, because cron does not make up for a run that a laptop slept through.
const HOUR: u8 = 12;

/// Commands that run one after another.
struct Job {
    period: Period,
    minute: u8,
    commands: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Period {
    Daily,
    /// On Mondays.
    Weekly,
}

/// Transcripts are back-filled only where there is a `repository` to which they belong.
pub(super) fn snippets(setup: &Setup, repository: Option<&str>, log: &str) -> Vec<Snippet> {
    let back_fill =
        repository.map(|repo| setup.command(&["capture", "--all", "--repo", repo, "--yes"]));
    let compile = setup.command(&["compile", "--yes", "--quiet"]);
    let lint = setup.command(&["lint", "--quiet"]);
    let jobs = [
        Job {
            period: Period::Daily,
            minute: 10,
            commands: back_fill.into_iter().chain([compile]).collect(),
        },
        Job { period: Period::Weekly, minute: 40, commands: vec![lint] },
    ];
    let schedule = Schedule { project: &setup.distinct_name, source: &setup.source, log };
    let mut snippets = vec![schedule.cron(&jobs)];
    snippets.extend(jobs.iter().map(|job| schedule.launchd(job)));
    snippets.extend(jobs.iter().map(|job| schedule.task(job)));
    snippets
}

struct Schedule<'a> {
    project: &'a str,
    source: &'a str,
    log: &'a str,
}

impl Schedule<'_> {
    fn cron(&self, jobs: &[Job]) -> Snippet {
        // One line for each command, because cron refuses a line of over 1,000 bytes.
        let lines = jobs.iter().flat_map(|job| {
            let weekday = if job.period == Period::Weekly { "1" } else { "*" };
            (job.minute..).step_by(10).zip(self.sh(job)).map(move |(minute, script)| {
                // To cron, a bare `%` ends the command.
                format!("{minute} {HOUR} * * {weekday} {}", script.replace('%', r"\%"))
            })
        });
        Snippet {
            name: "cron",
            title: "Linux: cron",
            path: "your crontab".to_owned(),
            format: "crontab",
            text: lines.collect::<Vec<_>>().join("\n"),
            advice: Some("Open it with `crontab -e`.".to_owned()),
        }
    }

    fn launchd(&self, job: &Job) -> Snippet {
        let (name, title, weekday) = match job.period {
            Period::Daily => ("launchd-daily", "macOS: launchd, daily", ""),
            Period::Weekly => (
                "launchd-weekly",
                "macOS: launchd, weekly",
                "<key>Weekday</key><integer>1</integer>",
            ),
        };
        let (label, script, minute) = (self.label(job), xml(&self.sh(job).join("; ")), job.minute);
        let path = format!("~/Library/LaunchAgents/{label}.plist");
        let text = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>Label</key><string>{label}</string>
  <key>ProgramArguments</key>
  <array><string>/bin/sh</string><string>-c</string><string>{script}</string></array>
  <key>StartCalendarInterval</key>
  <dict>{weekday}<key>Hour</key><integer>{HOUR}</integer><key>Minute</key><integer>{minute}</integer></dict>
</dict></plist>"#
        );
        let advice = format!("Then run `launchctl bootstrap gui/$(id -u) {path}`.");
        Snippet { name, title, path, format: "xml", text, advice: Some(advice) }
    }

    fn task(&self, job: &Job) -> Snippet {
        let (name, title, days) = match job.period {
            Period::Daily => (
                "task-daily",
                "Windows: Task Scheduler, daily",
                "<ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>",
            ),
            Period::Weekly => (
                "task-weekly",
                "Windows: Task Scheduler, weekly",
                "<ScheduleByWeek><DaysOfWeek><Monday/></DaysOfWeek><WeeksInterval>1</WeeksInterval></ScheduleByWeek>",
            ),
        };
        let (label, minute) = (self.label(job), job.minute);
        let script = xml(&self.powershell(job).replace('"', "\\\""));
        let text = format!(
            r#"<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><CalendarTrigger>
    <StartBoundary>2026-01-05T{HOUR}:{minute}:00</StartBoundary>
    {days}
  </CalendarTrigger></Triggers>
  <Settings><StartWhenAvailable>true</StartWhenAvailable><DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries></Settings>
  <Actions><Exec>
    <Command>powershell.exe</Command>
    <Arguments>-NoProfile -WindowStyle Hidden -Command "{script}"</Arguments>
  </Exec></Actions>
</Task>"#
        );
        let register = format!(
            "Register-ScheduledTask {label} -Xml (Get-Content -Raw -Encoding UTF8 {label}.xml)"
        );
        let advice = Some(format!("Then run {} in PowerShell.", code(&register)));
        Snippet { name, title, path: format!("{label}.xml"), format: "xml", text, advice }
    }

    /// For each command, a script that logs one line, however many an error takes.
    fn sh(&self, job: &Job) -> Vec<String> {
        let word = |text: &str| Shell::Posix.line(&[text.to_owned()]);
        let steps = job.commands.iter().map(|command| {
            let (tag, line, log) =
                (word(&self.tag(command)), Shell::Posix.line(command), word(self.log));
            format!("(date '+%F %T'; echo {tag}; {line} 2>&1) | paste -s -d ' ' - >> {log}")
        });
        steps.collect()
    }

    fn powershell(&self, job: &Job) -> String {
        let steps = job.commands.iter().map(|command| {
            let line = command.iter().map(|word| powershell(word)).collect::<Vec<_>>().join(" ");
            let (tag, log) = (powershell(&self.tag(command)), powershell(self.log));
            format!(
                "@((Get-Date -Format s), {tag}) + @(& {line} 2>&1) -join ' ' \
                 | Add-Content -Encoding UTF8 -LiteralPath {log}"
            )
        });
        steps.collect::<Vec<_>>().join("; ")
    }

    /// What stands before a command's summary in the log.
    fn tag(&self, command: &[String]) -> String {
        format!("{} {}:", self.project, command[1])
    }

    /// A name that needs no quoting, and that differs even between projects of one name.
    fn label(&self, job: &Job) -> String {
        let words =
            self.project.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let period = if job.period == Period::Weekly { "weekly" } else { "daily" };
        let name = words.collect::<Vec<_>>().join("-").to_lowercase();
        let hash = blake3::hash(self.source.as_bytes()).to_hex();
        format!("agent-wiki.{name}-{}.{period}", &hash[..6])
    }
}
