open Cil_types

let refusals kf =
  let around = Walk.enclosing_blocks kf in
  let entered stmt next = List.filter (fun b -> b.blocals != [] && not (List.memq b (around stmt))) (around next) in
  let of_block block =
    let entries stmt = List.filter (fun next -> List.memq block (entered stmt next)) stmt.succs in
    let enters stmt = entries stmt != [] in
    let outer = List.concat_map around (Basics.take 1 block.bstmts) in
    let encloses stmt = match stmt.skind with Loop (_, body, _, _, _) -> List.memq body outer | _ -> false in
    let again first =
      (* WP gives up on a function with a cycle that passes no loop's head. *)
      if (not (Stmts.is_loop first)) && List.memq first (Stmts.reachable ~stops:Stmts.is_loop first.succs) then []
      else List.filter (fun stmt -> stmt != first && enters stmt) (Stmts.reachable ~stops:encloses (entries first))
    in
    match List.filter enters (Funcs.statements kf) with [ _ ] -> [] | several -> List.concat_map again several
  in
  let jumped_into stmt =
    match stmt.skind with Goto _ | Switch _ -> List.concat_map (entered stmt) stmt.succs | _ -> []
  in
  let refusal stmt = { C_refusals.loc = Stmts.loc stmt; text = Stmts.head stmt; construct = Reentered_block } in
  let add blocks block = if List.memq block blocks then blocks else block :: blocks in
  let blocks = List.fold_left add [] (List.concat_map jumped_into (Funcs.statements kf)) in
  List.map refusal (Basics.unique_by (fun stmt -> stmt.sid) (List.concat_map of_block blocks))
