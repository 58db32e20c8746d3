//! The server of a folder that has no project. It gives the model nothing.

use rmcp::model::{Implementation, PromptMessage, Role, ServerCapabilities, ServerConfig};
use rmcp::{ServerHandler, prompt, prompt_handler, prompt_router};

#[derive(Clone)]
pub(super) struct Idle;

/// Gemini CLI reports a server that offers nothing as broken. A prompt is shown only to the user.
#[prompt_router]
impl Idle {
    #[prompt(name = "agent-wiki-status", description = "Why agent-wiki serves no project here")]
    async fn status(&self) -> Vec<PromptMessage> {
        let text = "Run `agent-wiki status`, and tell me what it would take to serve this folder.";
        vec![PromptMessage::new_text(Role::User, text)]
    }
}

#[prompt_handler]
impl ServerHandler for Idle {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_tools().build())
            .with_server_info(Implementation::new("agent-wiki", env!("CARGO_PKG_VERSION")))
    }
}
