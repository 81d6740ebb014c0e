open Cil_types

type site = { owner : kernel_function; loc : location; what : string }
type decision = Holds | Fault of site * string | Goal of { site : site; marker : string; stmt : stmt option }
type t = { decision : decision; counted : bool }

let at owner stmt what = { owner; loc = Place.first_known [ Stmts.loc stmt; Funcs.loc owner ]; what }
let holds = { decision = Holds; counted = true }
let fault site reason = { decision = Fault (site, reason); counted = true }
let auxiliary instance = { instance with counted = false }

let goal ~name site handle stmt p =
  let text = Printf.sprintf "%s %s: %s" name site.what (Show.predicate p) in
  let clause : Clause.t =
    { (Clause.plain Property text site.loc) with label = Some name; stmt }
  in
  Clause.redescribe handle (fun _ -> clause);
  { decision = Goal { site; marker = Clause.marker ~owner:(Funcs.name site.owner) clause; stmt }; counted = true }

let annotate kf stmt content =
  let annotation = Logic_const.new_code_annotation content in
  Annotations.add_code_annot Clause.emitter ~kf stmt annotation;
  Clause.Annotation annotation

let check ~name site stmt p =
  if p.pred_content = Ptrue then holds
  else goal ~name site (annotate site.owner stmt (AAssert ([], { tp_kind = Check; tp_statement = p }))) (Some stmt) p

let loop_invariant ~name site stmt p =
  goal ~name site
    (annotate site.owner stmt (AInvariant ([], true, { tp_kind = Assert; tp_statement = p })))
    (Some stmt) p

let ensures ~name site p =
  let clause = Logic_const.new_predicate p in
  Annotations.add_ensures Clause.emitter site.owner [ (Normal, clause) ];
  goal ~name site (Predicate clause) None p

let assume kf stmt p = Clause.assert_as ~kind:Assumes ~text:(Show.predicate p) Admit kf stmt p

let assume_on_entry kf p =
  let clause = Logic_const.new_predicate ~kind:Admit p in
  Clause.redescribe (Predicate clause) (fun c -> { c with kind = Requires; text = "requires " ^ Show.predicate p });
  Annotations.add_requires Clause.emitter kf [ clause ]

let assume_on_return kf p =
  let clause = Logic_const.new_predicate ~kind:Admit p in
  Clause.redescribe (Predicate clause) (fun c -> { c with kind = Assumes; text = "ensures " ^ Show.predicate p });
  Annotations.add_ensures Clause.emitter kf [ (Normal, clause) ]

let behind site = function
  | None -> (None, Calls.callees site.owner)
  | Some stmt ->
    let seen = Cil_datatype.Stmt.Hashtbl.create 64 in
    let rec visit stmt =
      if not (Cil_datatype.Stmt.Hashtbl.mem seen stmt) then begin
        Cil_datatype.Stmt.Hashtbl.add seen stmt ();
        List.iter visit stmt.preds
      end
    in
    visit stmt;
    let earlier, later = List.partition (Cil_datatype.Stmt.Hashtbl.mem seen) (Funcs.statements site.owner) in
    let highest stmts = List.fold_left max 0 (List.filter_map Stmts.id stmts) in
    ( Some (highest earlier + 1, highest later),
      Basics.unique_by Kernel_function.get_id (List.concat_map Calls.targets earlier) )
