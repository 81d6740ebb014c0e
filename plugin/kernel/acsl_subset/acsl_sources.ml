open Cabs

type holder = Contract of string | Body of string | Definition of string | Lemma

let faults = Per_load.table ()
let refused holder = List.rev (Hashtbl.find_all faults holder)
let refuse holder loc fault = Hashtbl.add faults holder (loc, fault)

let name_of (name, _, _, _) = name
let contract holder = Option.map (fun (spec, loc) -> (Acsl_syntax.spec (refuse holder) spec, loc))
let in_logic name = refuse (Option.fold ~none:Lemma ~some:(fun name -> Definition name) name)

let may_be_bool = function
  | SpecType (Tbool | TtypeofE _ | TtypeofT _) -> true
  | SpecType (Tnamed name) -> Acsl_syntax.may_be_bool_type name
  | _ -> false

(* Frama-C makes a block of [do { } while (0)], so these labels would mean an outer loop. *)
let refuse_loop_labels holder test inner =
  let varies e = match e.expr_node with VARIABLE name -> not (Acsl_syntax.is_enumerator name) | _ -> false in
  let check (a, loc) =
    let words = C_syntax.identifiers (Show.with_printer Logic_print.print_code_annot a) in
    let refuse text = if List.mem text words then refuse holder loc { Acsl_wording.text; construct = Dropped_loop } in
    List.iter refuse [ "LoopEntry"; "LoopCurrent" ]
  in
  if not (C_syntax.exists varies test) then
    List.iter check (C_syntax.in_statements (function CODE_ANNOT (a, loc) -> [ (a, loc) ] | _ -> []) [ inner ])

let rewriter () =
  object
    inherit Cabsvisit.nopCabsVisitor
    val mutable body = Lemma

    method! vtypespec typ =
      (match typ with
       | Tenum (_, Some items, _) -> List.iter (fun (name, _, _) -> Acsl_syntax.note_enumerator name) items
       | _ -> ());
      DoChildren

    (* The guards quote the constants of the code. *)
    method! vexpr e =
      match e.expr_node with
      | CONSTANT (CONST_FLOAT text) when Acsl_literals.with_point text <> text ->
        ChangeTo { e with expr_node = CONSTANT (CONST_FLOAT (Acsl_literals.with_point text)) }
      | _ -> DoChildren

    method! vdef definition =
      let becomes other = Cil.ChangeDoChildrenPost ([ other ], Fun.id) in
      match definition with
      | FUNDEF (spec, ((_, name) as declared), block, start, stop) ->
        body <- Body (name_of name);
        becomes (FUNDEF (contract (Contract (name_of name)) spec, declared, block, start, stop))
      | DECDEF ((Some _ as spec), ((_, (name, _) :: _) as declared), loc) ->
        becomes (DECDEF (contract (Contract (name_of name)) spec, declared, loc))
      | GLOBANNOT declarations -> ChangeTo [ GLOBANNOT (List.map (Acsl_syntax.decl in_logic) declarations) ]
      | TYPEDEF ((specifier, names), _) when List.exists may_be_bool specifier ->
        List.iter (fun name -> Acsl_syntax.note_bool_type (name_of name)) names;
        DoChildren
      | _ -> DoChildren

    method! vstmt stmt =
      let annotation = Acsl_syntax.code_annot (refuse body) in
      let becomes stmt_node = Cil.ChangeDoChildrenPost ([ { stmt with stmt_node } ], Fun.id) in
      (match stmt.stmt_node with DOWHILE (_, test, inner, _) -> refuse_loop_labels body test inner | _ -> ());
      match stmt.stmt_node with
      | CODE_ANNOT (a, loc) -> becomes (CODE_ANNOT (annotation a, loc))
      | CODE_SPEC (spec, loc) -> becomes (CODE_SPEC (Acsl_syntax.spec (refuse body) spec, loc))
      | WHILE ((_ :: _ as clauses), test, inner, loc) ->
        becomes (WHILE (List.map annotation clauses, test, inner, loc))
      | DOWHILE ((_ :: _ as clauses), test, inner, loc) ->
        becomes (DOWHILE (List.map annotation clauses, test, inner, loc))
      | FOR ((_ :: _ as clauses), start, test, step, inner, loc) ->
        becomes (FOR (List.map annotation clauses, start, test, step, inner, loc))
      | _ -> DoChildren
  end

let file file =
  Shared_logic.note file;
  Cabsvisit.visitCabsFile (rewriter ()) file
