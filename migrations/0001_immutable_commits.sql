CREATE TRIGGER `commits_never_change` BEFORE UPDATE ON `commits`
BEGIN SELECT RAISE(ABORT, 'A commit never changes'); END;
--> statement-breakpoint
CREATE TRIGGER `commits_are_not_replaced` BEFORE INSERT ON `commits`
WHEN EXISTS (SELECT 1 FROM `commits` WHERE `lab` = NEW.`lab` AND `row` = NEW.`row`)
  OR EXISTS (SELECT 1 FROM `commits` WHERE `lab` = NEW.`lab` AND `id` = NEW.`id`)
BEGIN SELECT RAISE(ABORT, 'That commit is already stored'); END;
--> statement-breakpoint
CREATE TRIGGER `commits_go_only_with_their_lab` BEFORE DELETE ON `commits`
WHEN EXISTS (SELECT 1 FROM `labs` WHERE `id` = OLD.`lab`)
BEGIN SELECT RAISE(ABORT, 'A commit goes only with its lab'); END;
