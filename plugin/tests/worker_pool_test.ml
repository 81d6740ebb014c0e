open Harness

let rec spin () = spin ()

let outcome ?seconds body =
  match Worker_pool.run_one ?seconds body with Ok () -> "it ended" | Error failure -> Worker_pool.explain failure

let over_budget = "it did not end within 1 s of processor time"

let tests =
  [
    test "waiting costs nothing" (fun () -> equal "it ended" (outcome ~seconds:0.2 (fun () -> Unix.sleepf 1.)));
    test "a budget covers the children that have ended" (fun () ->
        let work () =
          while true do
            ignore (Sys.command "i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done")
          done
        in
        equal over_budget (outcome ~seconds:1. work));
    test "a budget covers a worker's own worker, which ends with it" (fun () ->
        let output, held = Unix.pipe () in
        equal over_budget (outcome ~seconds:1. (fun () -> ignore (Worker.compute spin)));
        Unix.close held;
        (* The pipe closes when the last process that inherited it has ended. *)
        check "it lives on" (Unix.select [ output ] [] [] 60. <> ([], [], []));
        Unix.close output);
    test "of two workers, only the one that is deadlocked has hung" (fun () ->
        let deadlock () = Unix.read (fst (Unix.pipe ())) (Bytes.create 1) 0 1 in
        match Worker.compute (fun () -> Worker.compute deadlock) with
        | Ok (Error why) -> equal (Watch.explain Hung) why
        | Ok (Ok _) | Error _ -> failwith "the outer worker did not report the inner one's failure");
  ]
