open Cil_types
module Table = Kernel_function.Hashtbl

let flows : Init_flow.t Table.t = Table.create 64
let contracts : Init_summary.t Table.t = Table.create 64

let forget () =
  Table.reset flows;
  Table.reset contracts

(* A callee whose frame is distrusted is given an empty body. *)
let has_code kf = Funcs.is_user_code kf && List.length (Kernel_function.get_definition kf).sbody.bstmts > 0

let rec summary kf =
  if has_code kf then (flow kf).Init_flow.summary else Table.memo contracts kf Init_contract.summary

and flow kf =
  let analyse group member =
    let callee f = if List.memq f group then Init_summary.worst f else summary f in
    if has_code member && not (Table.mem flows member) then
      Table.replace flows member (Init_flow.analyse ~callee member)
  in
  if not (Table.mem flows kf) then List.iter (fun group -> List.iter (analyse group) group) (Calls.groups [ kf ]);
  Table.find flows kf

let refresh kf = Table.remove flows kf
