open Cil_types

type rule = Types | Points_to | Effects | Definite_assignment
type evidence = Rule of rule | Formula of predicate | Unstated | Refused of Finding.t
type subject = Pointer of exp | Pointers of exp * exp | Call | Statement
type t = { kind : Alarm_kind.t; stmt : stmt; text : string; subject : subject; evidence : evidence }
type context = { kf : kernel_function; is_bytewise : bool }

let whole context : Points_to.view = if context.is_bytewise then Bytewise else Loaded
let own context : Points_to.view = if context.is_bytewise then Bytewise else Within context.kf
let make ?(subject = Statement) kind stmt text evidence = { kind; stmt; text; subject; evidence }
let unless_trivial rule p = if Footprint.is_empty p then Rule rule else Formula p

let refused context stmt ~why ~instead =
  Refused (Finding.unsupported ~owner:context.kf ~why ~instead (Stmts.loc stmt) (Stmts.head stmt))

let rule_name = function
  | Types -> "types"
  | Points_to -> "points-to"
  | Effects -> "effects"
  | Definite_assignment -> "definite assignment"

let clause { kind; stmt; text; _ } : Clause.t =
  { (Clause.plain Guard text (Stmts.loc stmt)) with stmt = Some stmt; alarm = Some kind }

let install kf obligation p =
  let describe _ = clause obligation in
  Clause.add ~describe kf obligation.stmt (AAssert ([], { tp_kind = Check; tp_statement = p }))
