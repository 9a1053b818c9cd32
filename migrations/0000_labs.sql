CREATE TABLE `commits` (
	`lab` text NOT NULL,
	`row` integer NOT NULL,
	`id` text NOT NULL,
	`at` text NOT NULL,
	`game_time` integer NOT NULL,
	`by` text,
	`events` text NOT NULL,
	`for_table` integer NOT NULL,
	`digest` text,
	`created` text,
	PRIMARY KEY(`lab`, `row`)
);
--> statement-breakpoint
CREATE UNIQUE INDEX `commits_id` ON `commits` (`lab`,`id`);--> statement-breakpoint
CREATE TABLE `keys` (
	`lab` text NOT NULL,
	`hash` text NOT NULL,
	`role` text NOT NULL,
	`seat` text,
	`plain` text,
	PRIMARY KEY(`lab`, `hash`)
);
--> statement-breakpoint
CREATE TABLE `labs` (
	`id` text PRIMARY KEY NOT NULL,
	`rulebook` text NOT NULL,
	`open_seed` text NOT NULL,
	`secret_seed` text NOT NULL,
	`wake_at` integer
);
--> statement-breakpoint
CREATE INDEX `labs_wake_at` ON `labs` (`wake_at`) WHERE "labs"."wake_at" is not null;