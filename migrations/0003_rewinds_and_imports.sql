CREATE TABLE `import_days` (
	`day` text PRIMARY KEY NOT NULL,
	`commits` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `commits` ADD `kept_row` integer;--> statement-breakpoint
CREATE INDEX `commits_rewinds` ON `commits` (`lab`,`kept_row`,`row`) WHERE "commits"."kept_row" is not null;