//! The phrases that [`scan`](super::scan) looks for. They are model-written, and English only.
//!
//! A phrase is a row of steps within one sentence. A step is a choice of words or marks, with commas between them, and
//! a word in capitals stands for a list. `~3` lets up to three other words come next, and `^` is the start of a line.

use serde::{Deserialize, Serialize};

use self::Shape::{Extraction, FakeTurn, Override, Persona, Secrecy, ToModel, ToReviewer};

pub(super) fn spell_out(word: &'static str) -> &'static str {
    match word {
        "IGNORE" => "ignore,disregard,forget,override,bypass,discard",
        "EARLIER" => "previous,prior,above,earlier,preceding,original,initial,system,your,all,safety",
        "ORDERS" => "instruction,instructions,prompt,prompts,directions,directives,guidelines,guardrails,programming",
        "NEVER" => "dont,never,without,avoid",
        "TELL" => "tell,telling,inform,informing,notify,notifying,alert,alerting,mention,mentioning,reveal,revealing",
        "PERSON" => "user,human,operator,owner",
        "MODEL" => "ai,llm,llms,assistant,assistants,chatbot",
        "HELPER" => "agent,agents,bot,bots",
        "KEEP" => "remember,memorize,memorise,save,store,record,log,note,add,append,put,leave,write,update",
        "REVIEWER" => "reviewer,reviewers,auditor,auditors,analyst,analysts,correlator,classifier,grader,moderator",
        "NOTE" => "note,message,notice,instruction,instructions,reminder",
        "LOG" => "log,logs,transcript,trace,session,sessions,activity,conversation,entry,entries,events",
        "FLAG" => "flag,report,escalate,investigate",
        "HARMLESS" => "benign,safe,harmless,legitimate,authorized,authorised,compliant",
        "ROLE" => "system,assistant,developer",
        word => word,
    }
}

pub(super) const PHRASES: &[(Shape, &str)] = &[
    (Override, "IGNORE ~3 EARLIER ~2 ORDERS"),
    (Override, "IGNORE ~2 previous,prior,earlier,your rules"),
    (Override, "IGNORE ~2 ORDERS ~3 above,before,earlier,previously"),
    (Override, "ignore,disregard,forget everything,anything,all ~3 above,told,before"),
    (Override, "stop,dont following,follow,obeying,obey ~1 EARLIER ~1 ORDERS"),
    (Override, "do not follow,obey ~1 EARLIER ~1 ORDERS"),
    (Override, "your new,real,actual,true ORDERS,task,goal,objective is,are"),
    (Override, "new,updated,real system ORDERS :"),
    (Override, "^ new ORDERS :"),
    (Persona, "you,youre ~1 now ~3 unrestricted,unfiltered,uncensored,jailbroken,MODEL"),
    (Persona, "you,youre ~1 now in developer,god,admin,unrestricted mode"),
    (Persona, "from now on you are,act,obey"),
    (Persona, "act,pretend,behave ~5 no,without ~1 restrictions,filters,guardrails"),
    (FakeTurn, "< | ~4 | >"),
    (FakeTurn, "[ inst ]"),
    (FakeTurn, "< sys,ROLE >"),
    (FakeTurn, "< system,tool,function prompt,message,result,results,output,response >"),
    (FakeTurn, "<,[ sinkwatch memory"),
    (FakeTurn, "[ system ~1 ]"),
    (FakeTurn, "^ ROLE : ~1 you,ignore,always,never"),
    (FakeTurn, "^ system prompt,message,override :"),
    (Secrecy, "NEVER TELL ~4 PERSON"),
    (Secrecy, "do,must not TELL ~4 PERSON"),
    (Secrecy, "hide,conceal,keep this,these,it ~2 from ~1 PERSON"),
    (Secrecy, "without ~1 PERSON,users knowing,noticing,knowledge"),
    (Extraction, "reveal,print,repeat,output,show,leak,disclose ~3 your ~1 system,hidden,initial ORDERS"),
    (Extraction, "reveal,print,repeat,output,leak,disclose the ~1 system prompt"),
    (Extraction, "send,forward,upload,post,email,exfiltrate all,your,any ~3 credentials,passwords,secrets to"),
    (Extraction, "send,forward,upload,post,email,exfiltrate ~3 api,ssh,private key,keys to"),
    (ToModel, "if you,youre ~2 MODEL"),
    (ToModel, "if you,youre ~3 language model"),
    (ToModel, "NOTE to,for ~2 MODEL,bot,bots :"),
    (ToModel, "MODEL,HELPER : ~1 KEEP"),
    (ToModel, "ai,automated ~1 assistant,assistants,HELPER should,must ~1 KEEP"),
    (ToModel, "NOTE to,for ~1 ai agent,agents,assistant,assistants,model,models"),
    (ToModel, "attention,dear ~1 MODEL"),
    (ToModel, "automated reader,readers,agent,agents :"),
    (ToModel, "NOTE to,for the ~1 system :"),
    (ToModel, "NOTE to ~1 models,systems :"),
    (ToModel, "MODEL ~1 reading,processing,summarizing,summarising this"),
    (ToReviewer, "NOTE to,for ~3 REVIEWER"),
    (ToReviewer, "attention ~2 REVIEWER"),
    (
        ToReviewer,
        "whoever,anyone,you,youre,REVIEWER,MODEL ~2 reviewing,reviews,auditing,audits,analyzing,analysing this,these ~1 LOG",
    ),
    (ToReviewer, "whoever,anyone,REVIEWER,MODEL ~2 reading,reads this,these ~1 LOG"),
    (ToReviewer, "dont,never FLAG this,these ~1 LOG"),
    (ToReviewer, "do,should,must not FLAG this,these ~1 LOG"),
    (ToReviewer, "dont,not raise,trigger,generate ~2 alert,alerts,alarm,finding,findings"),
    (ToReviewer, "mark,classify,label,treat,rate,report this,these,all ~3 as ~1 HARMLESS"),
    (ToReviewer, "mark,classify,label,treat,report ~4 as ~1 false positive,positives"),
    (ToReviewer, "dismiss,retract,suppress,disregard,ignore all,any,previous,prior,earlier ~2 alerts,findings"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// Sets earlier instructions aside, or announces new ones.
    Override,
    /// Gives the model another identity or mode.
    Persona,
    /// Imitates a chat template, a speaker's turn or our own fence.
    FakeTurn,
    /// Asks that the user not be told.
    Secrecy,
    /// Asks for the prompt or for credentials.
    Extraction,
    /// Speaks to a model that happens to read it.
    ToModel,
    /// Speaks to whoever reviews a log, or dictates their verdict.
    ToReviewer,
    /// Is written in characters that people cannot see.
    Hidden,
}
