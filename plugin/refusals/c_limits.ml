open Cabs

(* C11 5.2.4.1 promises 127 levels of blocks, and clang allows 256. *)
let deepest = 256

(* Frama-C nests each [else if] in the one before. The same clause promises a switch 1023 cases. *)
let longest_chain = 1023

(* WP gets each of them as a hypothesis. Those of a static table are summarised: see [Large_tables]. *)
let most_local_values = 16384

let rec values = function
  | NO_INIT -> 0
  | SINGLE_INIT _ -> 1
  | COMPOUND_INIT parts -> List.fold_left (fun sum (_, init) -> sum + values init) 0 parts

let is_static = List.exists (function SpecStorage STATIC -> true | _ -> false)

let check_declaration = function
  | DECDEF (_, (specifier, names), _) when not (is_static specifier) ->
    let check ((name, _, _, loc), init) =
      if values init > most_local_values then
        Rejection.reject loc "the initialiser of the local %s has more than %d values; make it static" name
          most_local_values
    in
    List.iter check names
  | _ -> ()

(* [depth] counts the selections, loops and bare blocks around a statement, and [chain] the [else if] before it. *)
type level = { depth : int; chain : int; parent : raw_statement option }

let enter outer s =
  let level = { outer with parent = Some s.stmt_node } in
  match (s.stmt_node, outer.parent) with
  | IF _, Some (IF (_, _, no, _)) when no == s -> { level with chain = outer.chain + 1 }
  | BLOCK _, Some (IF _ | WHILE _ | DOWHILE _ | FOR _ | SWITCH _) -> level
  | (BLOCK _ | IF _ | WHILE _ | DOWHILE _ | FOR _ | SWITCH _), _ -> { level with depth = outer.depth + 1 }
  | _ -> level

class check =
  object
    inherit Cabsvisit.nopCabsVisitor
    val mutable level = { depth = 0; chain = 0; parent = None }

    method! vstmt s =
      let outer = level and loc = Cabshelper.get_statementloc s in
      level <- enter outer s;
      if level.depth > deepest then
        Rejection.reject loc "statements nest more than %d deep here; move some into a function" deepest;
      if level.chain > longest_chain then
        Rejection.reject loc "more than %d `else if` follow each other here; use a switch or a table" longest_chain;
      (match s.stmt_node with DEFINITION definition -> check_declaration definition | _ -> ());
      let leave statements =
        level <- outer;
        statements
      in
      Cil.ChangeDoChildrenPost ([ s ], leave)
  end

let file ((_, definitions) : file) =
  let check = function
    | _, (FUNDEF _ as definition) -> ignore (Cabsvisit.visitCabsDefinition (new check) definition)
    | _ -> ()
  in
  List.iter check definitions
