title: "Use: SQLite"
status: accepted
date: 2026-05-02
aliases: [db, "[[Store]]"]
tags:
  - &a decision
  - *a
summary: >
  One file
  each.
supersedes: [[0003-files]]
