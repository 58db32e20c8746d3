//! All ten vocabularies are active at once.

use super::check;

/// Headings for decisions, bugs, architecture and questions, and the word for "fixed".
const WORDS: [[&str; 5]; 10] = [
    ["Decisions", "Known issues", "Architecture", "Open questions", "fixed"],
    ["Entscheidungen", "Bekannte Probleme", "Architektur", "Offene Fragen", "behoben"],
    ["Décisions", "Problèmes connus", "Structure du projet", "Questions ouvertes", "corrigé"],
    ["Decisiones", "Problemas conocidos", "Arquitectura", "Preguntas abiertas", "resuelto"],
    ["Decisões", "Problemas conhecidos", "Arquitetura", "Perguntas em aberto", "corrigido"],
    ["Решения", "Известные проблемы", "Архитектура", "Открытые вопросы", "исправлено"],
    ["技术决策", "已知问题", "系统架构", "待解决的问题", "已修复"],
    ["決定事項", "既知の問題", "アーキテクチャ", "未決事項", "修正済み"],
    ["החלטות", "בעיות ידועות", "ארכיטקטורה", "שאלות פתוחות", "תוקן"],
    ["Kararlar", "Bilinen sorunlar", "Mimari", "Açık sorular", "düzeltildi"],
];

#[test]
fn each_language_names_the_kinds_and_a_fix() {
    for [decisions, bugs, architecture, questions, fixed] in WORDS {
        check(&format!(
            "# Harbour
## {decisions}
- Cache tide tables for six hours. ⇒ decision active
## {bugs}
- The pump stalls. ⇒ bug open
- The clock drifts ({fixed}) ⇒ bug resolved
## {architecture}
- The poller reads each sensor once a minute. ⇒ architecture
## {questions}
- Metres or feet? ⇒ question open
## Harbour day
- Bring boots."
        ));
    }
}
