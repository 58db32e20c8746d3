use super::*;

/// Made up, and put together so that no scanner takes this file for a leak.
fn key() -> String {
    "A1b2C3d4".repeat(5)
}

/// Each line of `lines` loses `secret`, which stands in for its `§`, and nothing else.
#[track_caller]
fn check(secret: &str, lines: &[&str]) {
    for line in lines {
        assert_eq!(redact(&line.replace('§', secret)), line.replace('§', REDACTED));
    }
}

#[test]
fn well_known_shapes_are_redacted() {
    let prefixes = "ghp_ ghp\\_ github\\_pat\\_ glpat- xoxb- sk_live_ sk-ant-api03- AIza npm_ hf_ \
                    ya29. hvs. dckr_pat_ lin_api_ ntn_ glsa_ xai-";
    for prefix in prefixes.split(' ') {
        check(&format!("{prefix}{}", key()), &["use § here", "_§_.", "a\\n§\\nb", "?a=§&b"]);
    }
    check(&format!("AKIA{}", "Q7".repeat(8)), &["_§_"]);
    check(&format!("ghp_{}", "a".repeat(36)), &["token: §"]);
    check(&format!("SG.{0}.{0}", key()), &["§"]);
    check(&format!("eyJ{}.eyJhbGc.sig", key()), &["§"]);
    check(&key(), &["Bearer §", "authorization: bearer `§`", "hooks.slack.com/services/§"]);
    check("YWRhOmh1bnRlcjI=", &["-H 'Authorization: Basic §'"]);
}

#[test]
fn a_label_holds_in_any_dress() {
    check(
        &key(),
        &[
            "API_KEY=\"§\"",
            "a key, \"token\" : §",
            "**Token:** §",
            "- **API key**: **§**.",
            "__Client secret:__ `§`",
            "<b>Token:</b> §",
            "`API_KEY`: `§`",
            "API\\_KEY=§",
            "api_key:: §",
            "PRIVATE_KEY=§",
            "SECRET_KEY_BASE := '§'",
            "apiKey: “§”",
            "Token (staging): §",
            "The deploy token is §.",
            "Mailer key: §",
            "| Token | § |",
            "run --token § now",
            "https://a.test/?access_token=§&b=c",
            "> API key:\n> ```text\n> §\n> ```",
            "| Name | API key |\n|---|---|\n| mail | `§` |\n| maps | § |",
        ],
    );
}

#[test]
fn passwords_may_be_short() {
    for password in ["hunter2", "Vq7x!Tz", "s3cr#t&more"] {
        check(
            password,
            &[
                "export DB_PASSWORD=§ and go",
                "**Password:** §",
                "The password is §.",
                "Password for the router: `§`",
                "\"dbPassword\": \"§\",",
                "SMTP_PASS=§",
                "login --password § now",
                "| user | password |\n|-|--|\n| ada | § |",
                "db://app:§@host/x",
                "smtp://me@example.com:§@smtp.example.com",
                "curl -u ada:§ https://a.test",
                "mysql -u root -p§ shop",
            ],
        );
    }
    check("marzipan", &["PGPASSWORD=§ psql", "password: \"§\"", "http://a/ db://:§@host"]);
    check("correct horse", &["DB_PASSWORD='§'"]);
    check("h@nt3r", &["db://app:§@host/x"]);
    check("a/b+9", &["db://app:§@host/x"]);
    check(&key(), &["https://§@git.test/a"]);
}

#[test]
fn a_key_block_goes_whole_and_keeps_its_lines() {
    let edge = |word| format!("-----{word} RSA PRIVATE KEY-----");
    let text = format!("a\n{}\n{}\nQUJD\n{}\nb", edge("BEGIN"), "M".repeat(64), edge("END"));
    let (redacted, found) = redact_and_report(&text);
    assert_eq!(redacted, "a\n[redacted]\n\n\n\nb");
    assert_eq!(found, [Secret { shape: "private key", line: 2 }]);
    for dressed in
        [text.replace('\n', "\n> "), text.replace('\n', "`\n`"), text.replace("-----", "—")]
    {
        assert!(!redact(&dressed).contains("MMMM"), "{dressed}");
    }
}

#[test]
fn ordinary_text_is_left() {
    for text in [
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "task-2026-06-15-move-the-queue and sk-learn-pipeline-settings",
        "docs/secret_rotation_2026_06_15_plan_for_staging.md",
        "http://localhost:8080/a@b and db://app:$PASSWORD@host",
        "token: refresh_token_lifetime",
        "cache key: user_2026061512345678",
        "password: string, Password: required; password: req.body.password",
        "DB_PASSWORD=${DB_PASSWORD} API_KEY=<your key> PASSWORD=your-password",
        "Password: 8-64 characters. The password is argon2id-hashed.",
        "PASSWORD_MIN_LENGTH=123456 and max_tokens=100000",
        "| Password | Notes |\n|---|---|\n| required | v2beta |",
        "Pass `client-tls2` to it, and set API_KEY=sk-ant-api03-...",
        "docker run -u 1000:1000 and mysql -u root -p shop",
    ] {
        assert_eq!(redact(text), text);
    }
}
