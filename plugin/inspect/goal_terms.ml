module F = Wp.Lang.F

type t = {
  owner : string option;
  pool : F.pool;
  names : (int, string) Hashtbl.t;  (** by term *)
  taken : (string, unit) Hashtbl.t;
  first_seen : (int, string) Hashtbl.t;
  on_entry : (int, string) Hashtbl.t;  (** the C variable that holds the term at the start *)
  versions : (string, int) Hashtbl.t;  (** one binding for each value of a name *)
  fields : (string, string) Hashtbl.t;
  mutable memories : (string * F.term) list;
  mutable bound : string list;
  mutable fuel : int;
}

let id = F.QED.id
let base = F.QED.base_of_var
let call term = match F.repr term with Fun (f, args) -> Some (Wp.Lang.name_of_lfun f, args) | _ -> None

let after prefix name =
  if Basics.starts_with ~prefix name then Some (Str.string_after name (String.length prefix)) else None

let is_shift = Basics.starts_with ~prefix:"shift_"

let rec root term =
  match (F.repr term, call term) with
  | Fvar v, _ -> Some v
  | (Aset (before, _, _) | If (_, before, _)), _ -> root before
  | _, Some ("havoc", _ :: before :: _) | _, Some (("memcpy" | "set_init"), before :: _) -> root before
  | _ -> None

let is_memory term =
  let holds_cells v =
    match F.tau_of_var v with Array (Data _, _) -> true | Array _ -> base v = "Malloc" | _ -> false
  in
  Option.fold ~none:false ~some:holds_cells (root term)

let is_given term =
  match call term with
  | Some (name, _) ->
    List.mem name [ "linked"; "framed"; "sconst"; "scinit"; "cinits"; "monotonic_init" ]
    || List.exists
      (fun prefix -> Basics.starts_with ~prefix name)
      [ "is_sint"; "is_uint"; "is_bool"; "IsS"; "IsU"; "IsArray"; "monotonic_init" ]
  | None -> (
      match F.repr term with Leq (a, _) -> Option.map fst (call a) = Some "region" | True -> true | _ -> false)

let facts term =
  List.filter (fun fact -> not (is_given fact)) (match F.repr term with And all -> all | _ -> [ term ])

let rec iter_steps visit sequence =
  let one (step : Wp.Conditions.step) =
    visit step;
    match step.condition with
    | Branch (_, a, b) -> List.iter (iter_steps visit) [ a; b ]
    | Either cases -> List.iter (iter_steps visit) cases
    | _ -> ()
  in
  List.iter one (Wp.Conditions.list sequence)

let field_names () =
  let table = Hashtbl.create 16 in
  let add (field : Cil_types.fieldinfo) = Hashtbl.replace table (Wp.Lang.field_id field) field.fname in
  List.iter
    (function Cil_types.GCompTag (comp, _) -> Option.iter (List.iter add) comp.cfields | _ -> ())
    (Ast.get ()).globals;
  table

(* After [hi = n] WP may keep either name for the value: that of the input is the true one. *)
let stem env v = Option.value (Hashtbl.find_opt env.on_entry (id (F.e_var v))) ~default:(base v)

(* A state that has no statement is a label of WP's own: the entry, a loop's or the exit. *)
let note_states env hypotheses =
  let has_begun = ref false in
  let note label (holder : Cil_types.varinfo option) term =
    if not (Hashtbl.mem env.first_seen (id term)) then Hashtbl.replace env.first_seen (id term) label;
    (* A state of Frama-C 33 keeps one holder for each value, so the input may show only in a later one. *)
    match holder with
    | Some v
      when (v.vformal || v.vglob)
        && Hashtbl.find env.first_seen (id term) = "Pre"
        && not (Hashtbl.mem env.on_entry (id term)) ->
      Hashtbl.replace env.on_entry (id term) v.vorig_name
    | _ -> ()
  in
  let visit (step : Wp.Conditions.step) =
    let is_called part = Basics.contains ~part (String.lowercase_ascii (Option.value step.descr ~default:"")) in
    match (step.condition, step.stmt) with
    | State state, Some stmt ->
      has_begun := true;
      Inspect_compat.iter_state (note (string_of_int (Compat.line_of_loc (Stmts.loc stmt)))) state
    | State state, None when is_called "post" || is_called "exit" -> Inspect_compat.iter_state (note "Post") state
    | State state, None when not (!has_begun || is_called "loop") -> Inspect_compat.iter_state (note "Pre") state
    | _ -> ()
  in
  iter_steps visit hypotheses

let create ~owner ((hypotheses, goal) as sequent) =
  let table () = Hashtbl.create 16 and pool = F.pool () in
  F.add_vars pool (Wp.Conditions.vars_seq sequent);
  let env =
    {
      owner;
      pool;
      names = table ();
      taken = table ();
      first_seen = table ();
      on_entry = table ();
      versions = table ();
      fields = field_names ();
      memories = [];
      bound = [];
      fuel = 0;
    }
  in
  note_states env hypotheses;
  let counted = Hashtbl.create 64 in
  let rec count term =
    if not (Hashtbl.mem counted (id term)) then begin
      Hashtbl.add counted (id term) ();
      let is_variable = match F.repr term with Fvar _ -> true | _ -> false in
      if is_variable || is_memory term then
        Option.iter (fun v -> Hashtbl.add env.versions (stem env v) (id term)) (root term);
      F.lc_iter count term
    end
  in
  let visit (step : Wp.Conditions.step) =
    match step.condition with
    | Have p | When p | Core p | Init p | Branch (p, _, _) -> List.iter count (facts (F.e_prop p))
    | _ -> ()
  in
  iter_steps visit hypotheses;
  count (F.e_prop goal);
  env

let is_free env name = not (Hashtbl.mem env.taken name || List.mem name env.bound)

let letter env =
  let unused name = is_free env name && not (Hashtbl.mem env.versions name) in
  let rec numbered n = if unused ("k" ^ string_of_int n) then "k" ^ string_of_int n else numbered (n + 1) in
  match List.find_opt unused [ "k"; "j"; "m"; "u"; "w" ] with Some name -> name | None -> numbered 1

let named env term choose =
  let rec primed name = if is_free env name then name else primed (name ^ "'") in
  match Hashtbl.find_opt env.names (id term) with
  | Some name -> name
  | None ->
    let name = primed (choose ()) in
    Hashtbl.replace env.names (id term) name;
    Hashtbl.replace env.taken name ();
    name

(* WP forgets the names of quantified variables, and calls each after its type. *)
let variable env term v =
  named env term @@ fun () ->
  let name = stem env v in
  let values = Hashtbl.find_all env.versions name in
  match Hashtbl.find_opt env.first_seen (id term) with
  | _ when Some name = env.owner && List.length values = 1 -> "\\result"
  | None when Hashtbl.length env.first_seen > 0 && name = F.Tau.basename (F.tau_of_var v) -> letter env
  | Some label when List.length (List.filter (Hashtbl.mem env.first_seen) values) > 1 -> name ^ "@" ^ label
  | _ -> name

let memory_label env term =
  match
    (F.repr term, Hashtbl.find_opt env.first_seen (id term), List.find_opt (fun (_, m) -> m == term) env.memories)
  with
  | Fvar _, Some label, _ | _, _, Some (label, _) -> label
  | _ ->
    let label = Printf.sprintf "M%d" (List.length env.memories + 1) in
    env.memories <- env.memories @ [ (label, term) ];
    label

let in_memory env term =
  match root term with
  | Some v when List.length (Hashtbl.find_all env.versions (base v)) <= 1 -> ""
  | _ -> "@" ^ memory_label env term

(* A text comes with the level of its outer operator: the higher, the tighter. *)
let binder, implication, disjunction, conjunction, relation, sum, product, prefix, atom = (0, 1, 2, 3, 4, 5, 6, 7, 8)
let at_least level (own, text) = if own >= level then text else "(" ^ text ^ ")"

let operators =
  [
    ("land", "&");
    ("lor", "|");
    ("lxor", "^");
    ("lsl", "<<");
    ("lsr", ">>");
    ("addr_le", "<=");
    ("addr_lt", "<");
    ("concat", "^");
  ]

let float_operators =
  [ ("add", "+"); ("sub", "-"); ("mul", "*"); ("div", "/"); ("eq", "=="); ("ne", "!="); ("le", "<="); ("lt", "<") ]

let operator name =
  match String.split_on_char '_' name with
  | [ op; ("f32" | "f64") ] -> List.assoc_opt op float_operators
  | _ -> List.assoc_opt name operators

let cast name =
  match (after "to_sint" name, after "to_uint" name) with
  | Some bits, _ -> Some ("(int" ^ bits ^ "_t)")
  | _, Some bits -> Some ("(uint" ^ bits ^ "_t)")
  | _ -> List.assoc_opt name [ ("to_f32", "(float)"); ("to_f64", "(double)") ]

let c_name = Str.regexp {|^[GLP]_\(.*\)_[0-9]+$|}
let field env name = Option.value (Hashtbl.find_opt env.fields name) ~default:name

let rec term env t =
  env.fuel <- env.fuel - 1;
  let infix level symbol parts =
    (level, String.concat (" " ^ symbol ^ " ") (List.map (fun part -> operand env (level + 1) part) parts))
  in
  let compare symbol a b = infix relation symbol [ a; b ] in
  match F.repr t with
  | _ when env.fuel < 0 -> (atom, "...")
  | True -> (atom, "\\true")
  | False -> (atom, "\\false")
  | Kint n -> ((if Z.sign n < 0 then prefix else atom), Z.to_string n)
  | Kreal q -> (prefix, Printf.sprintf "%.17g" (Q.to_float q))
  | Fvar _ when is_memory t -> (atom, memory_label env t)
  | Fvar v ->
    ( atom,
      match after "Init_" (variable env t v) with
      | Some name -> "\\initialized(&" ^ name ^ ")"
      | None -> variable env t v )
  | Times (k, a) when Z.equal k Z.minus_one -> (prefix, "-" ^ operand env atom a)
  | Times (k, a) -> (product, Z.to_string k ^ " * " ^ operand env prefix a)
  | Add parts -> (sum, addition env parts)
  | Mul parts -> infix product "*" parts
  | Div (a, b) -> infix product "/" [ a; b ]
  | Mod (a, b) -> infix product "%" [ a; b ]
  | Eq (a, b) -> equality env "==" a b
  | Neq (a, b) -> equality env "!=" a b
  | Leq (a, b) -> compare "<=" a b
  | Lt (a, b) -> compare "<" a b
  | And parts -> infix conjunction "&&" parts
  | Or parts -> infix disjunction "||" parts
  | Not a -> (prefix, "!" ^ operand env atom a)
  | Imply (premises, conclusion) -> (
      match List.concat_map facts premises with
      | [] -> term env conclusion
      | premises ->
        let premises = snd (infix conjunction "&&" premises) in
        (implication, premises ^ " ==> " ^ operand env implication conclusion))
  | If (c, a, b) ->
    ( binder,
      Printf.sprintf "%s ? %s : %s" (operand env disjunction c) (operand env disjunction a) (operand env binder b) )
  | Aget (memory, address) when is_memory memory -> read env memory address
  | Aget (array, index) -> (atom, Printf.sprintf "%s[%s]" (operand env atom array) (plain env index))
  | Aset (array, index, value) ->
    (atom, Printf.sprintf "{%s \\with [%s] = %s}" (plain env array) (plain env index) (plain env value))
  | Acst (_, value) -> (atom, "{[..] = " ^ plain env value ^ "}")
  | Rget (record, f) -> (atom, operand env atom record ^ "." ^ field env (Wp.Lang.name_of_field f))
  | Rdef members ->
    let member (f, value) = "." ^ field env (Wp.Lang.name_of_field f) ^ " = " ^ plain env value in
    (atom, "{" ^ String.concat ", " (List.map member members) ^ "}")
  | Fun (f, args) -> application env t (Wp.Lang.name_of_lfun f) args
  | Apply (f, args) -> (atom, operand env atom f ^ "(" ^ String.concat ", " (List.map (plain env) args) ^ ")")
  | Bind (kind, _, _) ->
    let variables, body =
      F.e_open ~pool:env.pool ~forall:(kind = Forall) ~exists:(kind = Exists) ~lambda:(kind = Lambda) t
    in
    let outer = env.bound in
    let bind (_, v) =
      let name = letter env in
      env.bound <- name :: env.bound;
      Hashtbl.replace env.names (id (F.e_var v)) name;
      name
    in
    let names = String.concat ", " (List.map bind variables) in
    let body = plain env body
    and word = match kind with Forall -> "forall" | Exists -> "exists" | Lambda -> "lambda" in
    env.bound <- outer;
    (binder, Printf.sprintf "\\%s %s; %s" word names body)
  | Bvar _ -> (atom, "_")

and plain env t = snd (term env t)
and operand env level t = at_least level (term env t)

and equality env symbol a b =
  let is_constant t = match F.repr t with Kint _ | Kreal _ | True | False -> true | _ -> false in
  let a, b = if is_constant a then (b, a) else (a, b) in
  match F.repr b with
  | True when symbol = "==" -> term env a
  | False when symbol = "==" -> (prefix, "!" ^ operand env atom a)
  | _ -> (relation, Printf.sprintf "%s %s %s" (operand env sum a) symbol (operand env sum b))

and addition env parts =
  let is_negative t = match F.repr t with Kint k | Times (k, _) -> Z.sign k < 0 | _ -> false in
  let rank t = (is_negative t, match F.repr t with Kint _ -> true | _ -> false) in
  let signed t = if is_negative t then " - " ^ operand env product (F.e_opp t) else " + " ^ operand env product t in
  match List.stable_sort (fun a b -> compare (rank a) (rank b)) parts with
  | [] -> "0"
  | first :: others -> operand env product first ^ String.concat "" (List.map signed others)

(* The cell at an address that is built from a variable, a field or an index. *)
and cell env address =
  let holder p = match cell env p with Some text -> text | None -> operand env atom p in
  match call address with
  | Some ("global", [ b ]) -> Some (Str.replace_first c_name {|\1|} (plain env b))
  | Some (name, [ p; index ]) when is_shift name -> Some (Printf.sprintf "%s[%s]" (holder p) (plain env index))
  | Some (name, [ p ]) ->
    let member f =
      match cell env p with Some text -> text ^ "." ^ field env f | None -> operand env atom p ^ "->" ^ field env f
    in
    Option.map member (after "shiftfield_" name)
  | _ -> None

and lvalue env address =
  match cell env address with Some text -> (atom, text) | None -> (prefix, "*" ^ operand env prefix address)

and read env memory address =
  let holds_flags = match Option.map F.tau_of_var (root memory) with Some (Array (_, Bool)) -> true | _ -> false in
  match (holds_flags, in_memory env memory) with
  | true, state -> (atom, Printf.sprintf "\\initialized(%s)%s" (plain env address) state)
  | false, "" -> lvalue env address
  | false, state -> (atom, at_least atom (lvalue env address) ^ state)

and range env address length =
  let in_scalars () = Printf.sprintf "%s scalars from %s" (operand env product length) (plain env address) in
  match call address with
  | _ when length == F.e_one -> plain env address
  | Some (name, [ p; first ]) when is_shift name -> (
      let start = match cell env p with Some text -> text | None -> operand env sum p in
      match Element_counts.of_scalars ~shift:name length with
      | Some count when count == F.e_one -> plain env address
      | Some count ->
        Printf.sprintf "%s + (%s .. %s)" start (plain env first) (plain env (F.e_sub (F.e_add first count) F.e_one))
      | None -> in_scalars ())
  | _ -> in_scalars ()

and application env t name args =
  let applied name texts = (atom, name ^ "(" ^ String.concat ", " texts ^ ")") in
  (* A length counts the scalars of a structure, which no C expression shows. *)
  let extent address length =
    match (call address, F.repr length) with None, Kint _ -> plain env address | _ -> range env address length
  in
  let about predicate memory address length =
    (atom, snd (applied predicate [ extent address length ]) ^ in_memory env memory)
  in
  match (name, args, operator name, cast name) with
  | "null", [], _, _ -> (atom, "\\null")
  | "valid_rw", [ m; p; n ], _, _ -> about "\\valid" m p n
  | "valid_rd", [ m; p; n ], _, _ -> about "\\valid_read" m p n
  | "is_init_range", [ m; p; n ], _, _ -> about "\\initialized" m p n
  | _, [ p; n; m ], _, _ when Basics.starts_with ~prefix:"IsInitArray" name && is_memory m ->
    about "\\initialized" m p n
  | "invalid", [ m; p; n ], _, _ -> about "invalid" m p n
  | "separated", [ p; n; q; m ], _, _ -> applied "\\separated" [ extent p n; extent q m ]
  | "included", [ p; n; q; m ], _, _ -> applied "\\subset" [ extent p n; extent q m ]
  | "base", [ p ], _, _ -> applied "\\base_addr" [ plain env p ]
  | ("q32" | "q64" | "of_f32" | "of_f64" | "real_of_int"), [ a ], _, _ -> term env a
  | ("is_finite_f32" | "is_finite_f64"), [ a ], _, _ -> applied "\\is_finite" [ plain env a ]
  | "lnot", [ a ], _, _ -> (prefix, "~" ^ operand env prefix a)
  | _, [ p; index ], _, _ when is_shift name && cell env p = None ->
    if index == F.e_zero then term env p else (sum, operand env sum p ^ " + " ^ operand env product index)
  | _, _ :: _ :: _, Some symbol, _ ->
    (disjunction, String.concat (" " ^ symbol ^ " ") (List.map (operand env prefix) args))
  | _, [ a ], _, Some typ -> (prefix, typ ^ operand env prefix a)
  | _ -> (
      match cell env t with
      | Some text -> (prefix, "&" ^ text)
      | None ->
        let memories, values = List.partition is_memory args in
        let states = Basics.unique_by Fun.id (List.map (in_memory env) memories) in
        let is_variable = Str.string_match c_name name 0 && args = [] in
        let name =
          match List.find_map (fun p -> after p name) [ "P_"; "L_" ] with
          | Some short when not is_variable -> short
          | _ -> name
        in
        if args = [] then (atom, name)
        else (atom, snd (applied name (List.map (plain env) values)) ^ String.concat "" states))

let show env ~size t =
  env.fuel <- size;
  plain env t

let describe env memory =
  env.fuel <- 40;
  let before m = memory_label env m ^ ", then " in
  let is_unknown value =
    match F.repr value with Fvar v -> base v = "v" && not (Hashtbl.mem env.first_seen (id value)) | _ -> false
  in
  match (F.repr memory, call memory) with
  | Aset (m, address, value), _ when is_unknown value -> before m ^ snd (lvalue env address) ^ " is overwritten"
  | Aset (m, address, value), _ -> before m ^ snd (lvalue env address) ^ " = " ^ plain env value
  | If (c, a, b), _ -> Printf.sprintf "%s ? %s : %s" (plain env c) (memory_label env a) (memory_label env b)
  | _, Some ("havoc", [ _; m; p; n ]) | _, Some ("memcpy", [ m; p; _; _; n ]) ->
    before m ^ "*(" ^ range env p n ^ ") is overwritten"
  | _, Some ("set_init", [ m; p; n ]) -> before m ^ "*(" ^ range env p n ^ ") is initialised"
  | _ -> "memory with unknown contents"

let legend env text =
  let mentions text label =
    match Str.search_forward (Str.regexp ("\\b" ^ label ^ "\\b")) text 0 with
    | _ -> true
    | exception Not_found -> false
  in
  let rec explain text lines =
    let is_new (label, _) = mentions text label && not (List.mem_assoc label lines) in
    match List.find_opt is_new env.memories with
    | Some (label, memory) when List.length lines < 6 ->
      let meaning = describe env memory in
      explain (text ^ " " ^ meaning) ((label, meaning) :: lines)
    | _ -> List.rev_map (fun (label, meaning) -> label ^ " is " ^ meaning) lines
  in
  explain text []
