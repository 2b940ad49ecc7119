//! Evaluates the conditions on one call, within a budget that they share.

use super::expression::{Expression, Macro, VALUE_SLOT};
use super::functions::{Function, call, index, operate, overhead};
use super::value::Value;
use super::{Condition, Fault};

/// In bytes read. Nested macros over a long list would otherwise stall the daemon.
const BUDGET: usize = 1 << 24;
const STEP_COST: usize = 8;

pub(crate) struct Interpreter {
    variables: Vec<Value>,
    spent: usize,
    /// The latest call of a parser, with its outcome. Many rules may ask about one command.
    parsed: Option<(Function, Vec<Value>, Result<Value, Fault>)>,
}

impl Interpreter {
    pub fn new(args: Value, tool: &str, agent: &str, refused_by: &[String]) -> Self {
        let variables = vec![args, tool.into(), agent.into(), Value::Null, Value::texts(refused_by)];
        Self { variables, spent: 0, parsed: None }
    }

    pub fn holds(&mut self, condition: &Condition, value: Value) -> Result<bool, Fault> {
        self.variables[VALUE_SLOT] = value;
        self.test(&condition.expression)
    }

    fn spend(&mut self, cost: usize) -> Result<(), Fault> {
        self.spent += cost;
        if self.spent <= BUDGET { Ok(()) } else { Err("the arguments are too large to check".into()) }
    }

    fn test(&mut self, expression: &Expression) -> Result<bool, Fault> {
        match self.evaluate(expression)? {
            Value::Bool(holds) => Ok(holds),
            other => Err(format!("expected a boolean, found {}", other.kind())),
        }
    }

    /// Evaluates something that is about to be read in full, or put in a list. A list that shares its items could
    /// otherwise grow so large that weighing it stalls the daemon.
    fn operand(&mut self, expression: &Expression) -> Result<Value, Fault> {
        let value = self.evaluate(expression)?;
        self.spend(value.weight()).map(|()| value)
    }

    fn evaluate(&mut self, expression: &Expression) -> Result<Value, Fault> {
        self.spend(STEP_COST)?;
        Ok(match expression {
            Expression::Literal(value) => value.clone(),
            Expression::Variable(slot) => self.variables[*slot].clone(),
            Expression::List(items) => Value::List(items.iter().map(|it| self.operand(it)).collect::<Result<_, _>>()?),
            Expression::Index(parts) => self.look_up(parts)?.ok_or_else(|| match &parts[1] {
                Expression::Literal(Value::Text(key)) => format!("there is no `{key}`"),
                _ => "there is no such entry".to_owned(),
            })?,
            Expression::Has(parts) => Value::Bool(self.look_up(parts)?.is_some()),
            Expression::Not(inner) => Value::Bool(!self.test(inner)?),
            Expression::Binary(operator @ ("&&" | "||"), sides) => {
                Value::Bool(decide(*operator == "||", sides.iter().map(|side| self.test(side)))?)
            }
            Expression::Binary(operator, sides) => {
                operate(operator, &self.operand(&sides[0])?, &self.operand(&sides[1])?)?
            }
            Expression::Choice(parts) => {
                let chosen = if self.test(&parts[0])? { &parts[1] } else { &parts[2] };
                self.evaluate(chosen)?
            }
            Expression::Call(function, arguments) => {
                let arguments = arguments.iter().map(|it| self.operand(it)).collect::<Result<Vec<_>, _>>()?;
                self.call(*function, arguments)?
            }
            Expression::Matches(text, pattern) => match self.evaluate(text)? {
                Value::Text(text) => {
                    self.spend(text.len() * STEP_COST).map(|()| Value::Bool(pattern.is_match(&text)))?
                }
                other => return Err(format!("`matches` does not take {}", other.kind())),
            },
            Expression::Each(kind, parts) => self.each(*kind, parts)?,
        })
    }

    fn call(&mut self, function: Function, arguments: Vec<Value>) -> Result<Value, Fault> {
        if let Some((.., outcome)) = self.parsed.as_ref().filter(|it| it.0 == function && it.1 == arguments) {
            return outcome.clone();
        }
        self.spend(overhead(function, &arguments))?;
        let outcome = call(function, &arguments);
        if matches!(function, Function::Shell | Function::Sql) {
            self.parsed = Some((function, arguments, outcome.clone()));
        }
        outcome
    }

    fn look_up(&mut self, [subject, key]: &[Expression; 2]) -> Result<Option<Value>, Fault> {
        index(&self.evaluate(subject)?, &self.operand(key)?)
    }

    fn each(&mut self, kind: Macro, [collection, body]: &[Expression; 2]) -> Result<Value, Fault> {
        let items = match self.evaluate(collection)? {
            Value::List(items) => items,
            Value::Map(entries) => {
                self.spend(entries.keys().map(String::len).sum())?;
                entries.keys().map(|key| key.as_str().into()).collect()
            }
            other => return Err(format!("expected a list or a map, found {}", other.kind())),
        };
        self.spend(items.len())?;
        let results = items.iter().map(|item| {
            self.variables.push(item.clone());
            let result = if kind == Macro::Map { self.operand(body) } else { self.test(body).map(Value::Bool) };
            self.variables.pop();
            result
        });
        let is_true = |value: &Value| *value == Value::Bool(true);
        if matches!(kind, Macro::All | Macro::Exists) {
            return decide(kind == Macro::Exists, results.map(|result| result.map(|it| is_true(&it)))).map(Value::Bool);
        }
        let results = results.collect::<Result<Vec<_>, _>>()?;
        let chosen = items.iter().zip(&results).filter(|(_, result)| is_true(result)).map(|(item, _)| item.clone());
        Ok(match kind {
            Macro::ExistsOne => Value::Bool(chosen.count() == 1),
            Macro::Filter => Value::List(chosen.collect()),
            _ => Value::List(results.into()),
        })
    }
}

/// As CEL has it, one result that is `decisive` outweighs a fault in any other.
fn decide(decisive: bool, results: impl Iterator<Item = Result<bool, Fault>>) -> Result<bool, Fault> {
    let mut outcome = Ok(!decisive);
    for result in results {
        match result {
            Ok(holds) if holds == decisive => return result,
            Ok(_) => {}
            Err(_) => outcome = outcome.and(result),
        }
    }
    outcome
}
